package org.gleba.language.values;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;
import org.gleba.language.syntax.BinaryOperator;

/** Lane-wise operations on vectors, with the types and the wrapping that they have on a device. */
public final class Lanes {
    private Lanes() {}

    /** Computes one lane of a result from that lane of each operand. */
    public interface Operation {
        Object apply(Object[] lanes);
    }

    /** The operands are numbers and at least one vector. If {@code real}, integer lanes give {@code f32}. */
    public static VectorValue map(Object[] operands, boolean real, Operation operation) {
        VectorType type = commonType(operands, real);
        Scalar element = type.element();
        List<Object> results = new ArrayList<>();
        for (int i = 0; i < type.lanes(); i++) {
            Object[] lanes = new Object[operands.length];
            for (int k = 0; k < lanes.length; k++) {
                long bits = operands[k] instanceof VectorValue vector
                        ? element.cast(vector.type().element(), vector.leaves[i])
                        : Bits.encode(element, operands[k]);
                lanes[k] = Bits.decode(element, bits);
            }
            results.add(wrap(element, operation.apply(lanes)));
        }
        boolean tests = results.getFirst() instanceof Boolean;
        return VectorValue.construct(tests ? new VectorType(Scalar.BOOL, type.lanes()) : type, results.toArray());
    }

    private static Object wrap(Scalar element, Object result) {
        return Numbers.isInt(result) && element.isInteger()
                ? Bits.decode(element, element.wrap(Numbers.toBig(result).longValue()))
                : result;
    }

    private static VectorType commonType(Object[] operands, boolean real) {
        VectorType common = null;
        boolean floats = real;
        for (Object operand : operands) {
            floats |= operand instanceof Double;
            if (operand instanceof VectorValue vector) {
                VectorType type = vector.type();
                if (common != null && common.lanes() != type.lanes()) {
                    throw Errors.type(common + " and " + type + " have different numbers of lanes");
                }
                common = common == null ? type : new VectorType(wider(common.element(), type.element()), type.lanes());
            }
        }
        Objects.requireNonNull(common);
        return floats && !common.element().isFloat() ? new VectorType(Scalar.F32, common.lanes()) : common;
    }

    private static Scalar wider(Scalar a, Scalar b) {
        if (a != b && a.isHalf() && b.isHalf()) {
            return Scalar.F32;
        }
        // The scalars are declared in the order in which they win.
        return a.compareTo(b) >= 0 ? a : b;
    }

    static Object apply(BinaryOperator operator, Object a, Object b, Scalar element) {
        if (a instanceof Double x && b instanceof Double y) {
            return switch (operator) {
                case DIVIDE -> x / y;
                case POWER -> Arithmetic.power(x, y);
                default -> Operators.binary(operator, a, b);
            };
        }
        if (Numbers.isInt(a) && (operator == BinaryOperator.SHIFT_LEFT || operator == BinaryOperator.SHIFT_RIGHT)) {
            return Operators.binary(operator, a, Numbers.toBig(b).longValue() & (element.width() - 1));
        }
        if (Numbers.isInt(a)
                && operator == BinaryOperator.POWER
                && Numbers.toBig(b).signum() >= 0) {
            return BigInt.of(Numbers.toBig(a).modPow(Numbers.toBig(b), BigInteger.ONE.shiftLeft(Long.SIZE)));
        }
        return Operators.binary(operator, a, b);
    }
}
