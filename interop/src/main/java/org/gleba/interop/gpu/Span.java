package org.gleba.interop.gpu;

/**
 * The bytes of a block that work may touch: those from {@code first} up to {@code end} that lie in the first {@code
 * width} bytes of a period. It may hold more than a view does, never less. Its ends are whole words, since a narrow
 * store or atomic may rewrite the word round it.
 *
 * @param period 0 where there are no gaps
 */
record Span(long first, long end, long period, long width) {
    static final Span ALL = new Span(0, Long.MAX_VALUE, 0, Long.MAX_VALUE);

    private static final long WORD = Integer.BYTES;

    static Span of(long first, long end) {
        if (first >= end) {
            return new Span(first, first, 0, 0);
        }
        long from = first & -WORD;
        long to = (end + WORD - 1) & -WORD;
        return new Span(from, to, 0, to - from);
    }

    /** Of a view between two bytes. Each axis is tried as the innermost of those that repeat a run of the others. */
    static Span of(long first, long end, long[] shape, long[] strides, int elementBytes) {
        Span best = of(first, end);
        double density = 1;
        for (int outer = 0; outer < shape.length; outer++) {
            long threshold = Math.abs(strides[outer]);
            long period = 0;
            long width = elementBytes;
            for (int axis = 0; axis < shape.length; axis++) {
                long step = shape[axis] > 1 ? Math.abs(strides[axis]) : 0;
                if (step >= threshold) {
                    period = gcd(period, step * elementBytes);
                } else {
                    width += (shape[axis] - 1) * step * elementBytes;
                }
            }
            width = (first % WORD + width + WORD - 1) & -WORD;
            if (period % WORD == 0 && width < density * period) {
                best = new Span(best.first, best.end, period, width);
                density = (double) width / period;
            }
        }
        return best;
    }

    boolean isEmpty() {
        return first >= end;
    }

    /** Whether the two may share a byte. */
    boolean overlaps(Span other) {
        if (Math.max(first, other.first) >= Math.min(end, other.end)) {
            return false;
        }
        long common = gcd(period, other.period);
        if (common == 0) {
            return true;
        }
        long ahead = Math.floorMod(other.first - first, common);
        return ahead < width || common - ahead < other.width;
    }

    /** Whether this has every byte of the other. It may say no where that is hard to tell. */
    boolean covers(Span other) {
        if (other.first < first || other.end > end) {
            return false;
        }
        return period == 0 || (other.period % period == 0 && (other.first - first) % period + other.width <= width);
    }

    /** The least span without gaps that covers both. */
    Span hull(Span other) {
        long from = Math.min(first, other.first);
        long to = Math.max(end, other.end);
        return new Span(from, to, 0, to - from);
    }

    private static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }
}
