package org.gleba.language.nodes;

import org.gleba.language.device.TextureBuiltins;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Values;

/** A type as written, whose value must be a dtype or, where a value is given, may be {@code texture}. */
final class TypeNode extends OperationNode {
    private final boolean allowsTexture;

    TypeNode(ExpressionNode type) {
        this(type, false);
    }

    TypeNode(ExpressionNode type, boolean allowsTexture) {
        super(type.span, type);
        this.allowsTexture = allowsTexture;
    }

    @Override
    Object apply(Object[] values) {
        if (!(values[0] instanceof DTypeValue) && !(allowsTexture && TextureBuiltins.isType(values[0]))) {
            throw Errors.type("a type must be a dtype, not " + Values.describe(values[0]));
        }
        return values[0];
    }
}
