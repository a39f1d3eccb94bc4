package org.gleba.language.nodes;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.NodeChild;
import java.util.function.BooleanSupplier;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.Span;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Operators;
import org.jspecify.annotations.Nullable;

/** An infix operator other than {@code and} and {@code or}. Subclasses add the fast cases for numbers. */
@NodeChild(value = "left", type = ExpressionNode.class)
@NodeChild(value = "right", type = ExpressionNode.class)
abstract class BinaryNode extends ExpressionNode {
    /** The result of {@code x += y} when {@code x} changed in place, so that there is nothing to assign. */
    static final Object UPDATED = new Object();

    private final BinaryOperator operator;
    private @Nullable BooleanSupplier leftIsWritable;

    BinaryNode(Span span, BinaryOperator operator) {
        super(span);
        this.operator = operator;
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

    abstract Object executeOn(Object left, Object right);

    @TruffleBoundary
    final Object general(Object left, Object right) {
        try {
            if (leftIsWritable != null && left instanceof GlebaValue own) {
                // On a let, += changes a buffer but is refused for a list or map.
                boolean allowed =
                        leftIsWritable.getAsBoolean() || !(left instanceof ListValue || left instanceof MapValue);
                if (allowed && own.updateInPlace(operator, right)) {
                    return UPDATED;
                }
            }
            return Operators.binary(operator, left, right);
        } catch (RuntimeException | VirtualMachineError e) {
            throw fail(e);
        }
    }
}
