package org.gleba.interop.ir.build;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.math.MathFunctions;
import org.jspecify.annotations.Nullable;

/** Arithmetic on literals, which is the host's: integers never overflow, and floats have 64 bits. */
public final class Literals {
    private static final int MAX_BITS = 4096;

    private Literals() {}

    public static BigInteger integer(Scalar type, long bits) {
        BigInteger value = BigInteger.valueOf(bits);
        return type == Scalar.U64 && bits < 0 ? value.add(BigInteger.ONE.shiftLeft(Long.SIZE)) : value;
    }

    public static boolean fits(BigInteger value, Scalar type) {
        return type.isSigned()
                ? value.bitLength() < type.width()
                : value.signum() >= 0 && value.bitLength() <= type.width();
    }

    static boolean isLiteral(Value value) {
        return value instanceof Value.Int || value instanceof Value.Real;
    }

    static double real(Value literal) {
        return literal instanceof Value.Int(BigInteger value) ? value.doubleValue() : ((Value.Real) literal).value();
    }

    /** The whole part of a finite number. */
    static BigInteger truncate(double value) {
        return new BigDecimal(value).toBigInteger();
    }

    /** Gives null for what is left to the device, such as a division by zero, which may never be reached. */
    static @Nullable Value binary(Operator operator, Value left, Value right) {
        if (left instanceof Value.Int(BigInteger a) && right instanceof Value.Int(BigInteger b)) {
            if (operator != Operator.DIVIDE && (operator != Operator.POWER || b.signum() >= 0)) {
                BigInteger result = integers(operator, a, b);
                return result == null ? null : bounded(result);
            }
        }
        double a = real(left);
        double b = real(right);
        return switch (operator) {
            case ADD -> new Value.Real(a + b);
            case SUBTRACT -> new Value.Real(a - b);
            case MULTIPLY -> new Value.Real(a * b);
            case DIVIDE -> new Value.Real(a / b);
            case FLOOR_DIVIDE -> new Value.Real(b == 0 ? a / b : Math.rint((a - modulo(a, b)) / b));
            case MODULO -> new Value.Real(modulo(a, b));
            case POWER -> new Value.Real(MathFunctions.pow(a, b));
            default -> null;
        };
    }

    /** Negative, zero or positive as {@code left} is less, equal or greater; NaN if they have no order. */
    static double compare(Value left, Value right) {
        if (left instanceof Value.Real(double a) && right instanceof Value.Real(double b)) {
            return a == b ? 0 : a - b;
        } else if (left instanceof Value.Real(double a) && !Double.isFinite(a)) {
            return a;
        } else if (right instanceof Value.Real(double b) && !Double.isFinite(b)) {
            return -b;
        }
        return exact(left).compareTo(exact(right));
    }

    private static BigDecimal exact(Value literal) {
        return literal instanceof Value.Int(BigInteger value) ? new BigDecimal(value) : new BigDecimal(real(literal));
    }

    private static @Nullable BigInteger integers(Operator operator, BigInteger a, BigInteger b) {
        return switch (operator) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case FLOOR_DIVIDE ->
                b.signum() == 0 ? null : a.subtract(modulo(a, b)).divide(b);
            case MODULO -> b.signum() == 0 ? null : modulo(a, b);
            case POWER -> power(a, b);
            case SHIFT_LEFT -> b.signum() < 0 ? null : a.shiftLeft(capped(b));
            case SHIFT_RIGHT -> b.signum() < 0 ? null : a.shiftRight(capped(b));
            case BIT_AND -> a.and(b);
            case BIT_OR -> a.or(b);
            case BIT_XOR -> a.xor(b);
            default -> null;
        };
    }

    private static BigInteger power(BigInteger base, BigInteger exponent) {
        int count = capped(exponent);
        if ((long) (base.abs().bitLength() - 1) * count > MAX_BITS) {
            throw tooLarge();
        }
        return base.pow(count);
    }

    /** A count that is past the limit only needs to stay there, and to stay odd or even. */
    private static int capped(BigInteger count) {
        return count.bitLength() <= 16 ? count.intValue() : (1 << 16) + (count.intValue() & 1);
    }

    private static BigInteger modulo(BigInteger a, BigInteger b) {
        BigInteger remainder = a.remainder(b);
        return remainder.signum() * b.signum() < 0 ? remainder.add(b) : remainder;
    }

    private static double modulo(double a, double b) {
        double remainder = a % b;
        if (remainder == 0) {
            return Math.copySign(0, b);
        }
        return (remainder < 0) == (b < 0) ? remainder : remainder + b;
    }

    private static Value bounded(BigInteger value) {
        if (value.bitLength() > MAX_BITS) {
            throw tooLarge();
        }
        return new Value.Int(value);
    }

    private static GlebaError tooLarge() {
        return new GlebaError(ErrorKind.VALUE, "this number is too large for any dtype");
    }

    static Value.Real function(Op op, List<Value> operands) {
        double x = real(operands.getFirst());
        double y = real(operands.getLast());
        return new Value.Real(
                switch (op) {
                    case SQRT -> Math.sqrt(x);
                    case RSQRT -> 1 / Math.sqrt(x);
                    case CBRT -> Math.cbrt(x);
                    case EXP -> Math.exp(x);
                    case EXP2 -> MathFunctions.exp2(x);
                    case EXPM1 -> Math.expm1(x);
                    case LOG -> Math.log(x);
                    case LOG2 -> MathFunctions.log2(x);
                    case LOG10 -> Math.log10(x);
                    case LOG1P -> Math.log1p(x);
                    case SIN -> Math.sin(x);
                    case COS -> Math.cos(x);
                    case TAN -> Math.tan(x);
                    case ASIN -> Math.asin(x);
                    case ACOS -> Math.acos(x);
                    case ATAN -> Math.atan(x);
                    case SINH -> Math.sinh(x);
                    case COSH -> Math.cosh(x);
                    case TANH -> Math.tanh(x);
                    case ASINH -> MathFunctions.asinh(x);
                    case ACOSH -> MathFunctions.acosh(x);
                    case ATANH -> MathFunctions.atanh(x);
                    case ERF -> MathFunctions.erf(x);
                    case ERFC -> MathFunctions.erfc(x);
                    case FLOOR -> Math.floor(x);
                    case CEIL -> Math.ceil(x);
                    case TRUNC -> MathFunctions.trunc(x);
                    case RINT -> Math.rint(x);
                    case ATAN2 -> Math.atan2(x, y);
                    case HYPOT -> Math.hypot(x, y);
                    case COPYSIGN -> Math.copySign(x, y);
                    case FMA -> Math.fma(x, real(operands.get(1)), y);
                    default -> throw new IllegalArgumentException(op + " is not a float function");
                });
    }
}
