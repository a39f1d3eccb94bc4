package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Fallback;
import com.oracle.truffle.api.dsl.ImportStatic;
import com.oracle.truffle.api.dsl.NodeChild;
import com.oracle.truffle.api.dsl.Specialization;
import com.oracle.truffle.api.frame.VirtualFrame;
import org.gleba.language.arrays.ArrayOperators;
import org.gleba.language.arrays.Operand;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.UnaryOperator;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Operators;

/** A prefix operator. */
@NodeChild(value = "operand", type = ExpressionNode.class)
@ImportStatic({UnaryOperator.class, Long.class})
abstract class UnaryNode extends FusingNode {
    final UnaryOperator operator;

    UnaryNode(Span span, UnaryOperator operator) {
        super(span);
        this.operator = operator;
    }

    @Specialization(guards = {"operator == NEGATE", "value != MIN_VALUE"})
    long negateInt(long value) {
        return -value;
    }

    @Specialization(guards = "operator == INVERT")
    long invert(long value) {
        return ~value;
    }

    @Specialization(guards = "operator == NEGATE")
    double negateFloat(double value) {
        return -value;
    }

    @Specialization(guards = "operator == NOT")
    boolean not(boolean value) {
        return !value;
    }

    @Fallback
    Object other(VirtualFrame frame, Object value) {
        return offer(frame, compute(value));
    }

    @TruffleBoundary
    private Object compute(Object value) {
        try {
            if (!(value instanceof Operand buffer)) {
                return Operators.unary(operator, value);
            }
            Object result = deliver(ArrayOperators.unary(site(), operator, buffer));
            Lease.drop(buffer);
            return result;
        } catch (RuntimeException | VirtualMachineError e) {
            throw fail(e);
        }
    }
}
