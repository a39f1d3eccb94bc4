package org.gleba.interop.ir.testing;

import java.math.BigInteger;
import java.util.Arrays;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.math.MathFunctions;

/** The IR's operations on raw bits, written for plainness: integers are computed exactly and then wrapped. */
public final class ReferenceOps {
    private ReferenceOps() {}

    public static long apply(Op op, Scalar type, long... bits) {
        long second = bits[Math.min(1, bits.length - 1)];
        if (!type.isFloat()) {
            long result =
                    integer(op, type, value(type, bits[0]), value(type, second)).longValue();
            return type == Scalar.BOOL ? result & 1 : type.wrap(result);
        }
        double a = type.decode(bits[0]);
        double b = type.decode(second);
        if (op == Op.FMA) {
            double c = type.decode(bits[2]);
            return type.encode(type == Scalar.F32 ? Math.fma((float) a, (float) b, (float) c) : Math.fma(a, b, c));
        }
        return op.isComparison() ? compare(op, a, b) : type.encode(real(op, a, b));
    }

    /** The values at which operations tend to go wrong. */
    public static long[] edges(Scalar type) {
        if (type == Scalar.BOOL) {
            return new long[] {0, 1};
        } else if (type.isFloat()) {
            double[] sizes = {
                0, 0.3, 1, 2.5, 255.9, 65520, 0x1p31, 0x1p32, 0x1p63, 0x1.8p63, 0x1p64, 1e-40, 3e38, 1 / 0.0, Double.NaN
            };
            return Arrays.stream(sizes)
                    .flatMap(size -> Arrays.stream(new double[] {size, -size}))
                    .mapToLong(type::encode)
                    .toArray();
        }
        long[] values = {
            0,
            1,
            2,
            3,
            7,
            -1,
            -2,
            -7,
            100,
            type.width(),
            type.width() - 1,
            type.min(),
            type.min() + 1,
            type.max(),
            type.max() - 1,
            type.max() / 2,
            (type.max() >>> 1) + 1,
            0x8000_0080_0000_0001L,
            0x1234_5678_9abc_def1L
        };
        return Arrays.stream(values).map(type::wrap).toArray();
    }

    /** The bits, with every NaN made the same. */
    public static long canonical(Scalar type, long bits) {
        return type.isFloat() && Double.isNaN(type.decode(bits)) ? type.encode(Double.NaN) : bits;
    }

    private static BigInteger value(Scalar type, long bits) {
        return type == Scalar.U64 ? new BigInteger(Long.toUnsignedString(bits)) : BigInteger.valueOf(bits);
    }

    private static long compare(Op op, double a, double b) {
        boolean holds = op == Op.EQ ? a == b : op == Op.NE ? a != b : op == Op.LT ? a < b : a <= b;
        return holds ? 1 : 0;
    }

    private static BigInteger integer(Op op, Scalar type, BigInteger a, BigInteger b) {
        int count = b.mod(BigInteger.valueOf(type.width())).intValue();
        BigInteger pattern = a.mod(BigInteger.ONE.shiftLeft(type.width()));
        return switch (op) {
            case ADD -> a.add(b);
            case SUB -> a.subtract(b);
            case MUL -> a.multiply(b);
            case NEG -> a.negate();
            case ABS -> a.abs();
            case MIN -> a.min(b);
            case MAX -> a.max(b);
            case DIV -> a.divide(b);
            case REM -> a.remainder(b);
            case AND -> a.and(b);
            case OR -> a.or(b);
            case XOR -> a.xor(b);
            case NOT -> a.not();
            case SHL -> a.shiftLeft(count);
            case SHR -> a.shiftRight(count);
            case MUL_HIGH -> a.multiply(b).shiftRight(type.width());
            case POPCOUNT -> BigInteger.valueOf(pattern.bitCount());
            case LEADING_ZEROS -> BigInteger.valueOf(type.width() - pattern.bitLength());
            default -> BigInteger.valueOf(compare(op, a.compareTo(b), 0));
        };
    }

    private static double real(Op op, double a, double b) {
        return switch (op) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> a / b;
            case REM -> a % b;
            case NEG -> -a;
            case ABS -> Math.abs(a);
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case SQRT -> Math.sqrt(a);
            case RSQRT -> 1 / Math.sqrt(a);
            case CBRT -> Math.cbrt(a);
            case EXP -> Math.exp(a);
            case EXP2 -> MathFunctions.exp2(a);
            case EXPM1 -> Math.expm1(a);
            case LOG -> Math.log(a);
            case LOG2 -> MathFunctions.log2(a);
            case LOG10 -> Math.log10(a);
            case LOG1P -> Math.log1p(a);
            case SIN -> Math.sin(a);
            case COS -> Math.cos(a);
            case TAN -> Math.tan(a);
            case ASIN -> Math.asin(a);
            case ACOS -> Math.acos(a);
            case ATAN -> Math.atan(a);
            case SINH -> Math.sinh(a);
            case COSH -> Math.cosh(a);
            case TANH -> Math.tanh(a);
            case ASINH -> MathFunctions.asinh(a);
            case ACOSH -> MathFunctions.acosh(a);
            case ATANH -> MathFunctions.atanh(a);
            case ERF -> MathFunctions.erf(a);
            case ERFC -> MathFunctions.erfc(a);
            case FLOOR -> Math.floor(a);
            case CEIL -> Math.ceil(a);
            case TRUNC -> a < 0 ? Math.ceil(a) : Math.floor(a);
            case RINT -> Math.rint(a);
            case ATAN2 -> Math.atan2(a, b);
            case HYPOT -> Math.hypot(a, b);
            case POW -> MathFunctions.pow(a, b);
            case COPYSIGN -> Math.copySign(a, b);
            default -> throw new IllegalArgumentException(op + " takes no floats");
        };
    }
}
