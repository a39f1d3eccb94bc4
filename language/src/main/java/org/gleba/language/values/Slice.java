package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The subscript {@code start:stop:step}. A part that was left out is null. */
public final class Slice extends GlebaValue {
    private final @Nullable Long start;
    private final @Nullable Long stop;
    private final long step;

    /** The positions that a slice selects. */
    public record Selection(long start, long step, long count) {
        public long at(long i) {
            return start + i * step;
        }
    }

    /** Each part is an int or nil. */
    @TruffleBoundary
    public Slice(Object start, Object stop, Object step) {
        this.start = part(start);
        this.stop = part(stop);
        Long stride = part(step);
        this.step = stride == null ? 1 : stride;
        if (this.step == 0) {
            throw Errors.value("a slice's step cannot be zero");
        }
    }

    private static @Nullable Long part(Object value) {
        // The usual cases come first, as a switch on types is slow enough to show in a loop of slices.
        if (value == Nil.VALUE) {
            return null;
        } else if (value instanceof Long number && number != Long.MIN_VALUE) {
            return number;
        }
        return switch (Numbers.readIfInt(value)) {
            case Long number -> Math.max(number, -Long.MAX_VALUE);
            case BigInt big -> big.value().signum() * Long.MAX_VALUE;
            default -> throw Errors.type("a slice takes ints, not " + Values.describe(value));
        };
    }

    /** Applies the slice to an axis, by Python's rules. With one position or none, the step is 1. */
    public Selection select(long length) {
        long lowest = step > 0 ? 0 : -1;
        long highest = step > 0 ? length : length - 1;
        long first = start == null ? (step > 0 ? lowest : highest) : clamp(start, length, lowest, highest);
        long end = stop == null ? (step > 0 ? highest : lowest) : clamp(stop, length, lowest, highest);
        long count = Math.max(0, step == 1 ? end - first : Math.ceilDiv(end - first, step));
        return new Selection(Math.max(first, 0), count > 1 ? step : 1, count);
    }

    /** Whether the other is a slice with the same parts. */
    public boolean isSame(Object other) {
        return other instanceof Slice slice
                && step == slice.step
                && Objects.equals(start, slice.start)
                && Objects.equals(stop, slice.stop);
    }

    public long step() {
        return step;
    }

    private static long clamp(long position, long length, long lowest, long highest) {
        return Math.clamp(position < 0 ? position + length : position, lowest, highest);
    }

    /** The position that a plain subscript names, counting from the end if it is negative. */
    public static long position(Object written, long length, Object owner) {
        Object subscript = Numbers.readIfInt(written);
        if (subscript instanceof Long index && index >= -length && index < length) {
            return index < 0 ? index + length : index;
        }
        if (!Numbers.isInt(subscript)) {
            throw Errors.type("an index must be an int, not " + Values.describe(subscript));
        }
        throw Errors.index("index " + Printer.brief(subscript) + " is out of range for " + Values.describe(owner)
                + " of length " + length);
    }

    /** The subscript of a value that has one axis. */
    public static Object only(Object[] subscripts, Object owner) {
        if (subscripts.length != 1) {
            throw Errors.type(Values.describe(owner) + " takes one index, not " + subscripts.length);
        }
        return subscripts[0];
    }

    @Override
    public String typeName() {
        return "slice";
    }
}
