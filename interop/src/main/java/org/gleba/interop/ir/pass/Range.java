package org.gleba.interop.ir.pass;

import org.gleba.interop.ir.Scalar;

/**
 * The integers from {@code low} to {@code high}; a bool is 0 or 1. A range of {@code u64}s is one of their bits as signed
 * longs, so it tells their order only if it is {@link #natural}.
 */
record Range(long low, long high) {
    static final Range FALSE = of(0);
    static final Range TRUE = of(1);
    static final Range EITHER = new Range(0, 1);
    static final Range ALL = new Range(Long.MIN_VALUE, Long.MAX_VALUE);
    static final Range NATURAL = new Range(0, Long.MAX_VALUE);
    static final Range NEGATIVE = new Range(Long.MIN_VALUE, -1);
    static final Range EMPTY = new Range(1, 0);

    static Range of(long value) {
        return new Range(value, value);
    }

    static Range full(Scalar type) {
        return type == Scalar.BOOL ? EITHER : type.size() == Long.BYTES ? ALL : new Range(type.min(), type.max());
    }

    boolean isEmpty() {
        return low > high;
    }

    boolean isSingle() {
        return low == high;
    }

    boolean is(long value) {
        return low == value && high == value;
    }

    boolean natural() {
        return low >= 0;
    }

    boolean contains(Range other) {
        return low <= other.low && other.high <= high;
    }

    Range meet(Range other) {
        return other.contains(this) ? this : new Range(Math.max(low, other.low), Math.min(high, other.high));
    }

    Range join(Range other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        return contains(other) ? this : new Range(Math.min(low, other.low), Math.max(high, other.high));
    }

    /** A range that holds both; each end can move only twice before it reaches the type's own. */
    Range widen(Range next, Scalar type) {
        Range full = full(type);
        return new Range(next.low >= low ? low : next.natural() ? 0 : full.low, next.high <= high ? high : full.high);
    }

    /** What these values wrap to in an integer type. */
    Range wrap(Scalar type) {
        if (type.size() == Long.BYTES) {
            return this;
        }
        Range wrapped = new Range(type.wrap(low), type.wrap(high));
        return !wrapped.isEmpty() && wrapped.high - wrapped.low == high - low ? wrapped : full(type);
    }

    /** Like {@link #minus} and {@link #times}, it gives {@link #ALL} if a long overflows. */
    Range plus(Range other) {
        boolean overflows = sumOverflows(low, other.low) || sumOverflows(high, other.high);
        return overflows ? ALL : new Range(low + other.low, high + other.high);
    }

    Range minus(Range other) {
        return other.low == Long.MIN_VALUE ? ALL : plus(new Range(-other.high, -other.low));
    }

    Range times(Range other) {
        return product(low, other.low)
                .join(product(low, other.high))
                .join(product(high, other.low))
                .join(product(high, other.high));
    }

    private static Range product(long a, long b) {
        return Math.multiplyHigh(a, b) == (a * b) >> (Long.SIZE - 1) ? of(a * b) : ALL;
    }

    private static boolean sumOverflows(long a, long b) {
        return ((a ^ (a + b)) & (b ^ (a + b))) < 0;
    }
}
