package org.gleba.language.nodes;

import org.gleba.interop.ir.DType;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.Bits;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Limits;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Printer;

/** The value of {@code var a: f32} or {@code var a: f32[4]}. The operands are the type and then the sizes. */
final class ZeroNode extends OperationNode {
    ZeroNode(Span span, ExpressionNode[] typeAndSizes) {
        super(span, typeAndSizes);
    }

    @Override
    Object apply(Object[] values) {
        double count = 1;
        for (int axis = 1; axis < values.length; axis++) {
            if (!(values[axis] instanceof Long size) || size < 1) {
                throw Errors.value("an array's size must be a positive int, not " + Printer.brief(values[axis]));
            }
            count = Limits.listLength(count * size);
        }
        DType type = ((DTypeValue) values[0]).type();
        return filled(Bits.decode(type, new long[Bits.leafCount(type)], 0), values, 1);
    }

    private static Object filled(Object zero, Object[] sizes, int axis) {
        if (axis == sizes.length) {
            return zero;
        }
        Object[] items = new Object[((Long) sizes[axis]).intValue()];
        for (int i = 0; i < items.length; i++) {
            items[i] = filled(zero, sizes, axis + 1);
        }
        return new ListValue(items);
    }
}
