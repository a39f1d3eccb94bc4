package org.gleba.language.nodes;

import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Values;

/** A type as written, whose value must be a dtype. */
final class TypeNode extends OperationNode {
    TypeNode(ExpressionNode type) {
        super(type.span, type);
    }

    @Override
    Object apply(Object[] values) {
        if (!(values[0] instanceof DTypeValue)) {
            throw Errors.type("a type must be a dtype, not " + Values.describe(values[0]));
        }
        return values[0];
    }
}
