package org.gleba.language.nodes;

import org.gleba.language.syntax.Span;
import org.gleba.language.values.Slice;

/** {@code start:stop:step}. */
final class SliceNode extends OperationNode {
    SliceNode(Span span, ExpressionNode start, ExpressionNode stop, ExpressionNode step) {
        super(span, start, stop, step);
    }

    @Override
    Object apply(Object[] values) {
        return new Slice(values[0], values[1], values[2]);
    }
}
