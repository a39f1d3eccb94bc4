package org.gleba.language.nodes;

import org.gleba.language.syntax.Span;
import org.gleba.language.values.MapValue;

/** A map literal. Its operands are keys and values in turn. */
final class MapNode extends OperationNode {
    MapNode(Span span, ExpressionNode[] keysAndValues) {
        super(span, keysAndValues);
    }

    @Override
    Object apply(Object[] values) {
        MapValue map = new MapValue();
        for (int i = 0; i < values.length; i += 2) {
            map.put(values[i], values[i + 1]);
        }
        return map;
    }
}
