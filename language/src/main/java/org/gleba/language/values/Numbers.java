package org.gleba.language.values;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Tests, conversions and comparison of host numbers: {@link Long}, {@link BigInt} and {@link Double}. */
public final class Numbers {
    /** What {@link #compare} gives when an operand is NaN. */
    public static final int UNORDERED = 2;

    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private Numbers() {}

    public static boolean isInt(Object value) {
        return value instanceof Long || value instanceof BigInt;
    }

    /** The value if it is a number, 0 or 1 for a bool, and otherwise null. */
    public static @Nullable Object of(Object value) {
        if (value instanceof Boolean bool) {
            return bool ? 1L : 0L;
        }
        return value instanceof Double || isInt(value) ? value : null;
    }

    /** Like {@link #of}, but also reads a value that stands for a number, such as a buffer with no axes. */
    public static @Nullable Object read(Object value) {
        Object held = value instanceof GlebaValue own ? own.toNumber() : null;
        return of(held == null ? value : held);
    }

    /** The int that a value such as a full reduction stands for; any other value as it is. */
    public static Object readIfInt(Object value) {
        Object held = value instanceof GlebaValue own ? own.toNumber() : null;
        return held != null && isInt(held) ? held : value;
    }

    public static boolean isExactDouble(long value) {
        return value >= -EXACT_IN_DOUBLE && value <= EXACT_IN_DOUBLE;
    }

    public static BigInteger toBig(Object integer) {
        return integer instanceof BigInt big ? big.value() : BigInteger.valueOf((Long) integer);
    }

    public static double toDouble(Object number) {
        if (!(number instanceof BigInt big)) {
            return ((Number) number).doubleValue();
        }
        double value = big.value().doubleValue();
        if (Double.isInfinite(value)) {
            throw Errors.value("this int is too large for a float");
        }
        return value;
    }

    /** The int that is nearest on the way to zero. */
    public static Object truncate(double value) {
        if (Math.abs(value) < 0x1p63) {
            return (long) value;
        }
        if (!Double.isFinite(value)) {
            throw Errors.value("cannot turn " + FloatText.shortest(value) + " into an int");
        }
        return BigInt.of(new BigDecimal(value).toBigInteger());
    }

    /** Compares by true value: -1, 0, 1 or {@link #UNORDERED}. */
    public static int compare(Object a, Object b) {
        if (a instanceof Long x && b instanceof Long y) {
            return Long.compare(x, y);
        }
        if (a instanceof Double x) {
            return b instanceof Double y ? compareFloats(x, y) : compareWithInt(x, b);
        }
        if (b instanceof Double y) {
            return y.isNaN() ? UNORDERED : -compareWithInt(y, a);
        }
        return toBig(a).compareTo(toBig(b));
    }

    private static int compareFloats(double a, double b) {
        if (a == b) {
            return 0;
        }
        return a < b ? -1 : (a > b ? 1 : UNORDERED);
    }

    private static int compareWithInt(double a, Object integer) {
        if (integer instanceof Long small && isExactDouble(small)) {
            return compareFloats(a, small.doubleValue());
        }
        return Double.isFinite(a) ? new BigDecimal(a).compareTo(new BigDecimal(toBig(integer))) : compareFloats(a, 0);
    }
}
