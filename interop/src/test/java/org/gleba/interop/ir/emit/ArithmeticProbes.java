package org.gleba.interop.ir.emit;

import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.cast;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.math.MathFunctions;

/** Every operation and cast on every pair of edge values. */
final class ArithmeticProbes {
    private static final double[] REALS = {
        0,
        -0.0,
        1,
        -1,
        0.1,
        -0.75,
        2.5,
        127.9,
        -128.9,
        255.5,
        1.00390625,
        2049,
        65519,
        65520,
        6e-8,
        1e-40,
        0x1p31,
        -0x1p31,
        0x1p32,
        0x1p63,
        -0x1p63,
        0x1p64,
        3.4e38,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.NaN
    };

    private ArithmeticProbes() {}

    static Probe integers() {
        int count = integerEdges(Scalar.I8).length;
        Probe probe = new Probe("integers", count * count, 64);
        for (Scalar type : Scalar.values()) {
            if (!type.isFloat()) {
                cover(probe, type, integerEdges(type));
            }
        }
        return probe;
    }

    static Probe floats() {
        Probe probe = new Probe("floats", REALS.length * REALS.length, 64);
        for (Scalar type : Scalar.values()) {
            if (type.isFloat()) {
                cover(probe, type, Arrays.stream(REALS).mapToLong(type::encode).toArray());
            }
        }
        return probe;
    }

    private static long[] integerEdges(Scalar type) {
        long[] raw = {
            0,
            1,
            -1,
            2,
            -7,
            9,
            31,
            33,
            64,
            type.min(),
            type.min() + 1,
            type.max(),
            0x1000001,
            0x8000008000000001L,
            0x123456789abcdef5L
        };
        return Arrays.stream(raw).map(value -> type.cast(Scalar.I64, value)).toArray();
    }

    private static void cover(Probe probe, Scalar type, long[] edges) {
        IntToLongFunction left = thread -> edges[thread / edges.length];
        IntToLongFunction right = thread -> edges[thread % edges.length];
        IntToLongFunction divisor = thread -> {
            long value = right.applyAsLong(thread);
            boolean barred = value == 0 || (type.isSigned() && value == -1 && left.applyAsLong(thread) == type.min());
            return type.isInteger() && barred ? 3 : value;
        };
        Var a = probe.input("a", type, left);
        Var b = probe.input("b", type, right);
        Var d = probe.input("d", type, divisor);
        for (Scalar to : Scalar.values()) {
            probe.expect(to + "(" + type + ")", cast(to, a), thread -> to.cast(type, left.applyAsLong(thread)));
        }
        for (long edge : edges) {
            probe.expect(type + " constant " + edge, probe.builder.define("c", new Expr.Const(type, edge)), _ -> edge);
        }
        for (Op op : Op.values()) {
            if (op.accepts(type)) {
                boolean divides = op == Op.DIV || op == Op.REM;
                Expr value = apply(op, Arrays.copyOf(new Expr[] {a, divides ? d : b, a}, op.arity()));
                IntToLongFunction second = divides ? divisor : right;
                probe.expect(op + " " + type, value, isExact(op) ? 0 : 17, thread -> {
                    long x = left.applyAsLong(thread);
                    long y = second.applyAsLong(thread);
                    return type.isFloat() ? real(op, type, type.decode(x), type.decode(y)) : integer(op, type, x, y);
                });
            }
        }
        if (type.isInteger()) {
            // A compiler that takes overflow to be impossible folds this to true.
            probe.expect(
                    "overflow " + type,
                    apply(Op.LT, a, apply(Op.ADD, a, new Expr.Const(type, 1))),
                    thread -> left.applyAsLong(thread) == type.max() ? 0 : 1);
        }
    }

    private static boolean isExact(Op op) {
        return op.compareTo(Op.SQRT) <= 0
                || op.compareTo(Op.COPYSIGN) >= 0
                || (op.compareTo(Op.FLOOR) >= 0 && op.compareTo(Op.RINT) <= 0);
    }

    private static long integer(Op op, Scalar type, long x, long y) {
        BigInteger a = new BigInteger(type.isSigned() ? Long.toString(x) : Long.toUnsignedString(x));
        BigInteger b = new BigInteger(type.isSigned() ? Long.toString(y) : Long.toUnsignedString(y));
        int count = (int) y & (type.width() - 1);
        long result = switch (op) {
            case ADD -> x + y;
            case SUB -> x - y;
            case MUL -> x * y;
            case NEG -> -x;
            case ABS -> a.abs().longValue();
            case MIN -> a.min(b).longValue();
            case MAX -> a.max(b).longValue();
            case DIV -> a.divide(b).longValue();
            case REM -> a.remainder(b).longValue();
            case AND -> x & y;
            case OR -> x | y;
            case XOR -> x ^ y;
            case NOT -> type == Scalar.BOOL ? x ^ 1 : ~x;
            case SHL -> x << count;
            case SHR -> a.shiftRight(count).longValue();
            case MUL_HIGH -> a.multiply(b).shiftRight(type.width()).longValue();
            case POPCOUNT -> Long.bitCount(type.unsigned().wrap(x));
            case LEADING_ZEROS -> Long.numberOfLeadingZeros(type.unsigned().wrap(x)) - Long.SIZE + type.width();
            default -> compare(op, a.compareTo(b), 0);
        };
        return type.wrap(result);
    }

    private static long compare(Op op, double a, double b) {
        return (op == Op.EQ ? a == b : op == Op.NE ? a != b : op == Op.LT ? a < b : a <= b) ? 1 : 0;
    }

    private static long real(Op op, Scalar type, double a, double b) {
        if (op.isComparison()) {
            return compare(op, a, b);
        }
        return type.encode(
                switch (op) {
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
                    case TRUNC -> MathFunctions.trunc(a);
                    case RINT -> Math.rint(a);
                    case ATAN2 -> Math.atan2(a, b);
                    case HYPOT -> Math.hypot(a, b);
                    case POW -> MathFunctions.pow(a, b);
                    case COPYSIGN -> Math.copySign(a, b);
                    default -> type == Scalar.F32 ? Math.fma((float) a, (float) b, (float) a) : Math.fma(a, b, a);
                });
    }
}
