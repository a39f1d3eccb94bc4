package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.NodeChild;
import com.oracle.truffle.api.frame.VirtualFrame;
import java.util.function.BooleanSupplier;
import org.gleba.interop.ir.build.Operator;
import org.gleba.language.arrays.ArrayOperators;
import org.gleba.language.arrays.ArrayValue;
import org.gleba.language.arrays.Deferred;
import org.gleba.language.arrays.Operand;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Lease;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Operators;
import org.jspecify.annotations.Nullable;

/** An infix operator other than {@code and} and {@code or}. Subclasses add the fast cases for numbers. */
@NodeChild(value = "left", type = ExpressionNode.class)
@NodeChild(value = "right", type = ExpressionNode.class)
abstract class BinaryNode extends FusingNode {
    /** The result of {@code x += y} when {@code x} changed in place, so that there is nothing to assign. */
    static final Object UPDATED = new Object();

    private final BinaryOperator operator;
    private final @Nullable Operator elementwise;
    private @Nullable BooleanSupplier leftIsWritable;

    BinaryNode(Span span, BinaryOperator operator) {
        super(span);
        this.operator = operator;
        this.elementwise = ArrayOperators.elementwise(operator);
    }

    /** A node for {@link #executeOn} alone, which never evaluates its own operands. */
    static BinaryNode of(Span span, BinaryOperator operator) {
        return of(span, operator, new ConstantNode(span, Nil.VALUE), new ConstantNode(span, Nil.VALUE));
    }

    static BinaryNode of(Span span, BinaryOperator operator, ExpressionNode left, ExpressionNode right) {
        return switch (operator) {
            case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL, GREATER, GREATER_EQUAL ->
                CompareNodeGen.create(span, operator, left, right);
            case RANGE -> RangeNodeGen.create(span, left, right);
            default -> ArithmeticNodeGen.create(span, operator, left, right);
        };
    }

    /** Makes this the operator of an assignment such as {@code +=}. */
    final BinaryNode assigning(BooleanSupplier writable) {
        leftIsWritable = writable;
        return this;
    }

    abstract Object executeOn(VirtualFrame frame, Object left, Object right);

    final Object general(VirtualFrame frame, Object left, Object right) {
        return offer(frame, compute(left, right));
    }

    @TruffleBoundary
    private Object compute(Object left, Object right) {
        try {
            return left instanceof Operand || right instanceof Operand ? onBuffers(left, right) : onHost(left, right);
        } catch (RuntimeException | VirtualMachineError e) {
            throw fail(e);
        }
    }

    private Object onBuffers(Object left, Object right) {
        Object result;
        if (leftIsWritable != null && left instanceof ArrayValue target) {
            result = ArrayOperators.update(site(), elementwise, target, right) ? UPDATED : null;
        } else if (leftIsWritable != null && left instanceof ListValue) {
            return onHost(left, Deferred.settle(right));
        } else {
            result = ArrayOperators.binary(site(), elementwise, left, right);
        }
        Object first = result == null ? Deferred.settle(left) : left;
        Object second = result == null ? Deferred.settle(right) : right;
        Object value = deliver(result == null ? Operators.binary(operator, first, second) : result);
        Lease.drop(first);
        Lease.drop(second);
        return value;
    }

    private Object onHost(Object left, Object right) {
        if (leftIsWritable != null && left instanceof GlebaValue own) {
            // On a let, += is refused for a list or map.
            boolean allowed = leftIsWritable.getAsBoolean() || !(left instanceof ListValue || left instanceof MapValue);
            if (allowed && own.updateInPlace(operator, right)) {
                return UPDATED;
            }
        }
        return Operators.binary(operator, left, right);
    }
}
