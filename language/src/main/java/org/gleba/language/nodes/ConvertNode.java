package org.gleba.language.nodes;

import org.gleba.interop.ir.DType;
import org.gleba.language.device.TextureBuiltins;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Bits;
import org.gleba.language.values.DTypeValue;

/** Gives a value to a declaration or parameter that has a type. */
final class ConvertNode extends OperationNode {
    ConvertNode(Span span, TypeNode type, ExpressionNode value) {
        super(span, type, value);
    }

    @Override
    Object apply(Object[] values) {
        if (!(values[0] instanceof DTypeValue dtype)) {
            return TextureBuiltins.requireTexture(values[1]);
        }
        DType type = dtype.type();
        return Bits.decode(type, Bits.leaves(type, values[1]), 0);
    }
}
