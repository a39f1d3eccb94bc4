package org.gleba.language.arrays;

import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;
import org.gleba.interop.ir.build.Operator;
import org.gleba.interop.ir.build.Promotion;
import org.gleba.language.values.BigInt;
import org.gleba.language.values.Bits;
import org.gleba.language.values.Composite;
import org.gleba.language.values.Numbers;

/** Gives the host values among an operation's operands their dtypes. */
final class HostOperands {
    /** Below this, an {@code f32} holds every half. */
    private static final double HALVES_IN_F32 = 0x1p22;

    private HostOperands() {}

    /** A host value as a launch passes it. */
    @SuppressWarnings("ArrayRecordComponent")
    record Encoded(DType type, long[] leaves) {}

    static boolean accepts(Object value) {
        return value instanceof Operand
                || value instanceof Double
                || value instanceof Boolean
                || Numbers.isInt(value)
                || value instanceof Composite;
    }

    /** The type of a scalar or of a vector's lanes. A struct counts as a bool, which yields to every partner. */
    static Scalar element(DType type) {
        if (type instanceof Scalar scalar) {
            return scalar;
        }
        return type instanceof VectorType vector ? vector.element() : Scalar.BOOL;
    }

    static Encoded encode(Operation operation, Object[] operands, int position) {
        Object value = operands[position];
        if (value instanceof Composite composite) {
            return new Encoded(composite.type(), Bits.leaves(composite.type(), composite));
        } else if (value instanceof Boolean) {
            return fitted(Scalar.BOOL, value);
        } else if (operation instanceof Operation.Construct construct) {
            Scalar type = element(construct.type());
            return new Encoded(type, new long[] {Bits.cast(type, value)});
        }
        Scalar partner = Scalar.BOOL;
        boolean floats = false;
        for (int i = operation instanceof Operation.Where ? 1 : 0; i < operands.length; i++) {
            floats |= operands[i] instanceof Double;
            if (operands[i] instanceof Operand array) {
                partner = Promotion.of(partner, element(array.dtype()));
            } else if (operands[i] instanceof Composite composite) {
                partner = Promotion.of(partner, element(composite.type()));
            }
        }
        if (operation instanceof Operation.Mapped) {
            return argument(partner, value);
        } else if (operation instanceof Operation.Binary binary) {
            return operand(binary.operator(), position == 1, partner, value);
        }
        floats |= operation instanceof Operation.Function function && givesFloats(function.name());
        return fitted(common(partner, floats), value);
    }

    private static boolean givesFloats(String function) {
        return switch (function) {
            case "atan2", "hypot", "copysign", "fma" -> true;
            default -> false;
        };
    }

    private static Scalar common(Scalar partner, boolean floats) {
        if (floats && !partner.isFloat()) {
            return Scalar.F32;
        }
        return partner == Scalar.BOOL ? Scalar.I32 : partner;
    }

    private static Encoded operand(Operator operator, boolean right, Scalar partner, Object number) {
        if (operator.isComparison()) {
            return partner.isFloat()
                    ? comparedWithFloats(partner, number)
                    : comparedWithIntegers(common(partner, false), number);
        }
        boolean reciprocal = operator == Operator.POWER && right && Numbers.compare(number, 0L) < 0;
        Scalar type = common(partner, number instanceof Double || operator == Operator.DIVIDE || reciprocal);
        if (right && type.isInteger() && (operator == Operator.SHIFT_LEFT || operator == Operator.SHIFT_RIGHT)) {
            return new Encoded(type, new long[] {type.wrap(Numbers.toBig(number).longValue())});
        }
        return fitted(type, number);
    }

    /** A function's argument has no one partner, so it keeps its kind, and is as wide as it needs to be. */
    private static Encoded argument(Scalar partner, Object number) {
        if (number instanceof Double) {
            return fitted(partner == Scalar.F64 ? Scalar.F64 : Scalar.F32, number);
        } else if (number instanceof Long integer) {
            return fitted(Scalar.I32.wrap(integer) == integer ? Scalar.I32 : Scalar.I64, number);
        }
        return fitted(Scalar.U64, number);
    }

    /** A number that the partner's type would turn into an infinity stays finite in a wider one. */
    private static Encoded comparedWithFloats(Scalar partner, Object number) {
        double real = number instanceof BigInt big
                ? Math.clamp(big.value().doubleValue(), -Double.MAX_VALUE, Double.MAX_VALUE)
                : Numbers.toDouble(number);
        boolean overflows = Double.isFinite(real) && Double.isInfinite(partner.decode(partner.encode(real)));
        if (overflows) {
            return fitted(Math.abs(real) <= Float.MAX_VALUE ? Scalar.F32 : Scalar.F64, real);
        }
        return fitted(partner, number instanceof Long ? number : (Object) real);
    }

    /** A number that is not of the partner's type is replaced by a float that all its values compare with alike. */
    private static Encoded comparedWithIntegers(Scalar partner, Object number) {
        if (number instanceof Double real && real.isNaN()) {
            return fitted(Scalar.F32, number);
        } else if (Numbers.compare(number, Bits.decode(partner, partner.min())) < 0) {
            return fitted(Scalar.F32, Double.NEGATIVE_INFINITY);
        } else if (Numbers.compare(number, Bits.decode(partner, partner.max())) > 0) {
            return fitted(Scalar.F32, Double.POSITIVE_INFINITY);
        } else if (number instanceof Double real && real != Math.floor(real)) {
            return fitted(Math.abs(real) < HALVES_IN_F32 ? Scalar.F32 : Scalar.F64, Math.floor(real) + 0.5);
        }
        return fitted(partner, number);
    }

    private static Encoded fitted(Scalar type, Object number) {
        return new Encoded(type, new long[] {Bits.encode(type, number)});
    }
}
