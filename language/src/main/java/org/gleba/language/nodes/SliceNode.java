package org.gleba.language.nodes;

import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.UnaryOperator;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Slice;
import org.jspecify.annotations.Nullable;

/** {@code start:stop:step}. */
final class SliceNode extends OperationNode {
    SliceNode(Span span, ExpressionNode start, ExpressionNode stop, ExpressionNode step) {
        super(span, start, stop, step);
    }

    /** The slice, if all its parts are written as numbers and it has no error to raise. */
    static @Nullable Slice constant(Expr.Slice slice) {
        Object start = literal(slice.start());
        Object stop = literal(slice.stop());
        Object step = literal(slice.step());
        return start == null || stop == null || step == null || step.equals(0L) ? null : new Slice(start, stop, step);
    }

    private static @Nullable Object literal(@Nullable Expr part) {
        if (part instanceof Expr.IntLiteral literal && literal.value().bitLength() < Long.SIZE) {
            return literal.value().longValue();
        } else if (part instanceof Expr.Unary unary
                && unary.operator() == UnaryOperator.NEGATE
                && literal(unary.operand()) instanceof Long number) {
            return -number;
        }
        return part == null ? Nil.VALUE : null;
    }

    @Override
    Object apply(Object[] values) {
        return new Slice(values[0], values[1], values[2]);
    }
}
