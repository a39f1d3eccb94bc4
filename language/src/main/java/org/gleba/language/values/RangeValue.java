package org.gleba.language.values;

import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.InvalidArrayIndexException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.util.Iterator;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** A half-open range of ints. Its ends and its length fit a {@code long}. */
@ExportLibrary(InteropLibrary.class)
public final class RangeValue extends GlebaValue {
    private final long start;
    private final long stop;
    private final long step;
    private final long count;

    private RangeValue(long start, long stop, long step, long count) {
        this.start = start;
        this.stop = stop;
        this.step = step;
        this.count = count;
    }

    /** @throws ArithmeticException if the range is too long */
    public static RangeValue upTo(long start, long stop) {
        return new RangeValue(start, stop, 1, stop > start ? Math.subtractExact(stop, start) : 0);
    }

    public static RangeValue of(long start, long stop, long step) {
        if (step == 0) {
            throw Errors.value("a range's step cannot be zero");
        }
        if (step > 0 ? start >= stop : start <= stop) {
            return new RangeValue(start, stop, step, 0);
        }
        long count = Long.divideUnsigned((step > 0 ? stop - start : start - stop) - 1, step > 0 ? step : -step) + 1;
        if (count <= 0) {
            throw tooLarge();
        }
        return new RangeValue(start, stop, step, count);
    }

    /** Null unless both ends are ints. */
    static @Nullable RangeValue between(Object start, Object stop) {
        if (start instanceof Long first && stop instanceof Long end) {
            return of(first, end, 1);
        }
        if (Numbers.isInt(start) && Numbers.isInt(stop)) {
            throw tooLarge();
        }
        return null;
    }

    private static GlebaError tooLarge() {
        return new GlebaError(ErrorKind.VALUE, "this range is too large", "its ends and its length must fit an i64");
    }

    public long at(long position) {
        return start + position * step;
    }

    @Override
    public long length() {
        return count;
    }

    @Override
    public String typeName() {
        return "range";
    }

    @Override
    public String repr() {
        return step == 1 ? start + ".." + stop : "range(" + start + ", " + stop + ", " + step + ")";
    }

    @Override
    public Iterator<Object> iterate() {
        return Values.iterate(count, this::at);
    }

    @Override
    public @Nullable Object member(String name) {
        return switch (name) {
            case "start" -> start;
            case "stop" -> stop;
            case "step" -> step;
            default -> null;
        };
    }

    @Override
    public List<String> memberNames() {
        return List.of("start", "stop", "step");
    }

    @Override
    public Object index(Object[] subscripts) {
        Object subscript = Slice.only(subscripts, this);
        if (!(subscript instanceof Slice slice)) {
            return at(Slice.position(subscript, count, this));
        }
        Slice.Selection selection = slice.select(count);
        long first = at(selection.start());
        long stride = step * selection.step();
        return new RangeValue(first, first + selection.count() * stride, stride, selection.count());
    }

    @Override
    public Boolean contains(Object item) {
        Object number = Numbers.of(item);
        if (number instanceof Double real && Double.isFinite(real) && real == Math.rint(real)) {
            number = Numbers.truncate(real);
        }
        return number instanceof Long value
                && (step > 0 ? value >= start && value < stop : value <= start && value > stop)
                && Math.floorMod(value, step) == Math.floorMod(start, step);
    }

    @Override
    public Object key() {
        return List.of(count, count > 0 ? start : 0, count > 1 ? step : 1);
    }

    @Override
    public boolean isEqualTo(Object other) {
        return other instanceof RangeValue range && key().equals(range.key());
    }

    @ExportMessage
    boolean hasArrayElements() {
        return true;
    }

    @ExportMessage
    long getArraySize() {
        return count;
    }

    @ExportMessage
    boolean isArrayElementReadable(long position) {
        return position >= 0 && position < count;
    }

    @ExportMessage
    Object readArrayElement(long position) throws InvalidArrayIndexException {
        if (!isArrayElementReadable(position)) {
            throw InvalidArrayIndexException.create(position);
        }
        return at(position);
    }
}
