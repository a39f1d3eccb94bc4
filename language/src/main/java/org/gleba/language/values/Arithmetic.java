package org.gleba.language.values;

import java.math.BigInteger;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.syntax.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Python's arithmetic on host numbers. */
public final class Arithmetic {
    private Arithmetic() {}

    /** Null if the operator does not apply to these numbers. */
    static @Nullable Object apply(BinaryOperator operator, Object a, Object b) {
        if (a instanceof Double || b instanceof Double) {
            return onFloats(operator, Numbers.toDouble(a), Numbers.toDouble(b));
        }
        if (operator == BinaryOperator.ADD && a instanceof Long x && b instanceof Long y) {
            long sum = x + y;
            if (((x ^ sum) & (y ^ sum)) >= 0) {
                return sum;
            }
        }
        return onInts(operator, Numbers.toBig(a), Numbers.toBig(b));
    }

    private static @Nullable Object onFloats(BinaryOperator operator, double a, double b) {
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / divisor(b);
            case FLOOR_DIVIDE -> floorDivide(a, divisor(b));
            case MODULO -> modulo(a, divisor(b));
            case POWER -> power(b < 0 ? divisor(a) : a, b);
            default -> null;
        };
    }

    private static @Nullable Object onInts(BinaryOperator operator, BigInteger a, BigInteger b) {
        return switch (operator) {
            case ADD -> BigInt.of(a.add(b));
            case SUBTRACT -> BigInt.of(a.subtract(b));
            case MULTIPLY -> {
                Limits.checkIntBits(a.bitLength() + b.bitLength() - 1);
                yield BigInt.of(a.multiply(b));
            }
            case DIVIDE -> divide(a, divisor(b));
            case FLOOR_DIVIDE -> BigInt.of(a.subtract(modulo(a, divisor(b))).divide(b));
            case MODULO -> BigInt.of(modulo(a, divisor(b)));
            case POWER -> power(a, b);
            case SHIFT_LEFT -> {
                int count = shiftCount(b);
                Limits.checkIntBits(a.signum() == 0 ? 0 : (double) a.bitLength() + count);
                yield BigInt.of(a.shiftLeft(count));
            }
            case SHIFT_RIGHT -> BigInt.of(a.shiftRight(shiftCount(b)));
            case BIT_AND -> BigInt.of(a.and(b));
            case BIT_OR -> BigInt.of(a.or(b));
            case BIT_XOR -> BigInt.of(a.xor(b));
            default -> null;
        };
    }

    public static double modulo(double a, double b) {
        double remainder = a % b;
        if (remainder == 0) {
            return Math.copySign(0, b);
        }
        return (remainder < 0) == (b < 0) ? remainder : remainder + b;
    }

    public static double floorDivide(double a, double b) {
        double remainder = a % b;
        double quotient = (a - remainder) / b;
        if (remainder != 0 && (remainder < 0) != (b < 0)) {
            quotient -= 1;
        }
        return quotient == 0 ? Math.copySign(0, a / b) : Math.rint(quotient);
    }

    /** C's {@code pow}, which differs from Java's where the base is 1 or -1. */
    public static double power(double a, double b) {
        if (b == 2) {
            return a * a;
        }
        return a == 1 || (a == -1 && Double.isInfinite(b)) ? 1 : Math.pow(a, b);
    }

    private static Object power(BigInteger base, BigInteger exponent) {
        if (exponent.signum() < 0) {
            return power(Numbers.toDouble(BigInt.of(divisor(base))), exponent.doubleValue());
        }
        if (base.abs().compareTo(BigInteger.ONE) <= 0) {
            return BigInt.of(base.pow(exponent.testBit(0) ? 1 : 2 * exponent.signum()));
        }
        Limits.checkIntBits((base.abs().bitLength() - 1) * exponent.doubleValue());
        return BigInt.of(base.pow(exponent.intValueExact()));
    }

    private static BigInteger modulo(BigInteger a, BigInteger b) {
        BigInteger remainder = a.remainder(b);
        return remainder.signum() * b.signum() < 0 ? remainder.add(b) : remainder;
    }

    /** Rounds once: the quotient gets more bits than a float holds, and a last one that says if any were lost. */
    private static double divide(BigInteger a, BigInteger b) {
        int scale = Long.SIZE - (a.bitLength() - b.bitLength());
        BigInteger[] parts =
                a.abs().shiftLeft(Math.max(scale, 0)).divideAndRemainder(b.abs().shiftLeft(Math.max(-scale, 0)));
        BigInteger quotient = parts[1].signum() == 0 ? parts[0] : parts[0].setBit(0);
        double size = Math.scalb(quotient.doubleValue(), -scale);
        if (Double.isInfinite(size)) {
            throw Errors.value("this quotient is too large for a float");
        }
        return (a.signum() < 0) == (b.signum() < 0) ? size : -size;
    }

    private static int shiftCount(BigInteger count) {
        if (count.signum() < 0) {
            throw Errors.value("a shift count cannot be negative");
        }
        return count.bitLength() < Integer.SIZE ? count.intValue() : Integer.MAX_VALUE;
    }

    private static double divisor(double value) {
        if (value == 0) {
            throw divisionByZero();
        }
        return value;
    }

    private static BigInteger divisor(BigInteger value) {
        if (value.signum() == 0) {
            throw divisionByZero();
        }
        return value;
    }

    private static GlebaError divisionByZero() {
        return Errors.value("division by zero");
    }
}
