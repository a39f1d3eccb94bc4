package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.math.BigInteger;
import java.util.Iterator;
import java.util.Objects;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Every operator on every kind of value. The nodes have their own fast cases, and leave the rest to this. */
public final class Operators {
    private Operators() {}

    /** Not for {@code and} and {@code or}. */
    @TruffleBoundary
    public static Object binary(BinaryOperator operator, Object left, Object right) {
        if (operator == BinaryOperator.IN || operator == BinaryOperator.NOT_IN) {
            return contains(right, left) == (operator == BinaryOperator.IN);
        }
        Object result = left instanceof GlebaValue own ? own.binary(operator, right, false) : null;
        if (result == null && right instanceof GlebaValue own) {
            result = own.binary(operator, left, true);
        }
        if (result == null) {
            result = builtIn(operator, left, right);
        }
        if (result == null) {
            result = onHostCollections(operator, left, right);
        }
        if (result == null) {
            throw Errors.operands(operator, left, right);
        }
        return result;
    }

    private static @Nullable Object onHostCollections(BinaryOperator operator, Object left, Object right) {
        if (!Foreign.is(left) && !Foreign.is(right)) {
            return null;
        }
        Object first = Foreign.plain(left);
        Object second = Foreign.plain(right);
        return Foreign.is(first) || Foreign.is(second) ? null : binary(operator, first, second);
    }

    private static @Nullable Object builtIn(BinaryOperator operator, Object left, Object right) {
        return switch (operator) {
            case EQUAL -> Comparison.equal(left, right);
            case NOT_EQUAL -> !Comparison.equal(left, right);
            case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> holds(operator, Comparison.order(operator, left, right));
            case RANGE -> RangeValue.between(left, right);
            default -> arithmetic(operator, left, right);
        };
    }

    private static boolean holds(BinaryOperator operator, int order) {
        return switch (order) {
            case -1 -> operator == BinaryOperator.LESS || operator == BinaryOperator.LESS_EQUAL;
            case 0 -> operator == BinaryOperator.LESS_EQUAL || operator == BinaryOperator.GREATER_EQUAL;
            case 1 -> operator == BinaryOperator.GREATER || operator == BinaryOperator.GREATER_EQUAL;
            default -> false;
        };
    }

    private static @Nullable Object arithmetic(BinaryOperator operator, Object left, Object right) {
        Object a = Numbers.of(left);
        Object b = Numbers.of(right);
        if (a != null && b != null) {
            Object result = Arithmetic.apply(operator, a, b);
            boolean logical = operator == BinaryOperator.BIT_AND
                    || operator == BinaryOperator.BIT_OR
                    || operator == BinaryOperator.BIT_XOR;
            if (logical && left instanceof Boolean && right instanceof Boolean) {
                return Objects.equals(result, 1L);
            }
            return result;
        }
        if (operator == BinaryOperator.ADD && Strings.is(left) && Strings.is(right)) {
            return Rope.concat(left, right.toString());
        }
        if (operator == BinaryOperator.MULTIPLY) {
            return a == null ? repeat(left, b) : repeat(right, a);
        }
        return null;
    }

    private static @Nullable Object repeat(Object sequence, @Nullable Object count) {
        if (count == null || !Numbers.isInt(count)) {
            return null;
        }
        double times = Math.clamp(Numbers.toBig(count).doubleValue(), 0, Integer.MAX_VALUE);
        if (Strings.is(sequence)) {
            String text = sequence.toString();
            Limits.stringLength(times * text.length());
            return text.repeat((int) times);
        }
        return sequence instanceof ListValue list ? list.repeat((int) times) : null;
    }

    @TruffleBoundary
    public static Object unary(UnaryOperator operator, Object operand) {
        Object result = operand instanceof GlebaValue own ? own.unary(operator) : null;
        if (result != null) {
            return result;
        }
        if (operator == UnaryOperator.NOT) {
            return !Values.truth(operand);
        }
        Object number = Numbers.of(operand);
        if (number == null || (operator == UnaryOperator.INVERT && number instanceof Double)) {
            throw Errors.type("cannot apply '" + operator.symbol() + "' to " + Values.describe(operand));
        }
        if (operator == UnaryOperator.PLUS) {
            return number;
        }
        if (number instanceof Double real) {
            return -real;
        }
        BigInteger integer = Numbers.toBig(number);
        return BigInt.of(operator == UnaryOperator.NEGATE ? integer.negate() : integer.not());
    }

    private static boolean contains(Object container, Object item) {
        if (Strings.is(container)) {
            if (!Strings.is(item)) {
                throw Errors.operands(BinaryOperator.IN, item, container);
            }
            return Strings.indexOf(container.toString(), item.toString(), 0) >= 0;
        }
        if (ForeignMaps.is(container)) {
            return ForeignMaps.get(container, item) != null;
        }
        Boolean known = container instanceof GlebaValue own ? own.contains(item) : null;
        if (known != null) {
            return known;
        }
        Iterator<Object> items = Values.tryIterate(container);
        if (items == null) {
            throw Errors.operands(BinaryOperator.IN, item, container);
        }
        while (items.hasNext()) {
            if (Comparison.equal(items.next(), item)) {
                return true;
            }
        }
        return false;
    }
}
