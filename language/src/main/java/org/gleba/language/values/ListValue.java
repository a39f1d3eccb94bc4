package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.dsl.Bind;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.InvalidArrayIndexException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.nodes.Node;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import org.gleba.language.syntax.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** A list. */
@ExportLibrary(InteropLibrary.class)
public final class ListValue extends GlebaValue {
    private Object[] items;
    private int size;

    /** Takes the array over. It must be a plain {@code Object[]}. */
    public ListValue(Object[] items) {
        this.items = items;
        this.size = items.length;
    }

    public static ListValue of(Object... items) {
        return new ListValue(items);
    }

    /** The items must be a script's values: a {@link Long}, never an {@link Integer}. */
    public static ListValue copyOf(Collection<?> items) {
        return new ListValue(items.toArray(new Object[0]));
    }

    public static ListValue collect(Iterator<Object> items) {
        ListValue list = of();
        while (items.hasNext()) {
            list.push(items.next());
        }
        return list;
    }

    public int size() {
        return size;
    }

    public Object get(int position) {
        Object[] seen = items;
        Object item = position >= 0 && position < seen.length ? seen[position] : null;
        // Only while another thread makes the list longer is there nothing yet.
        return item == null ? Nil.VALUE : item;
    }

    public synchronized void set(int position, Object item) {
        if (position < size) {
            items[position] = item;
        }
    }

    public synchronized Object[] toArray() {
        return Arrays.copyOf(items, size);
    }

    public synchronized void push(Object item) {
        if (size == items.length) {
            reserve(size + 1L);
        }
        items[size++] = item;
    }

    @TruffleBoundary
    private void reserve(long needed) {
        if (needed > items.length) {
            Limits.listLength((double) needed);
            items = Arrays.copyOf(items, Math.clamp(size + size / 2 + 4L, (int) needed, Limits.LIST_LENGTH));
        }
    }

    /** Puts {@code replacement} in the place of some items, or of as many as another thread has left of them. */
    public synchronized void splice(int from, int most, Object... replacement) {
        int start = Math.min(from, size);
        int count = Math.min(most, size - start);
        int newSize = size - count + replacement.length;
        reserve(newSize);
        System.arraycopy(items, start + count, items, start + replacement.length, size - start - count);
        System.arraycopy(replacement, 0, items, start, replacement.length);
        if (newSize < size) {
            Arrays.fill(items, newSize, size, Nil.VALUE);
        }
        size = newSize;
    }

    synchronized ListValue repeat(int times) {
        Object[] repeated = new Object[Limits.listLength((double) size * times)];
        for (int i = 0; i < repeated.length; i++) {
            repeated[i] = items[i % size];
        }
        return new ListValue(repeated);
    }

    @Override
    public String wayToBuffer() {
        return "put it on the device with buffer(...)";
    }

    @Override
    public String typeName() {
        return "list";
    }

    @Override
    public String repr() {
        return Printer.container(this);
    }

    @Override
    public long length() {
        return size;
    }

    @Override
    public @Nullable Object key() {
        return null;
    }

    @Override
    public Iterator<Object> iterate() {
        return new Iterator<>() {
            private int position;

            @Override
            public boolean hasNext() {
                return position < size;
            }

            @Override
            public Object next() {
                return get(position++);
            }
        };
    }

    @Override
    public Object index(Object[] subscripts) {
        Object subscript = Slice.only(subscripts, this);
        if (!(subscript instanceof Slice slice)) {
            return get((int) Slice.position(subscript, size, this));
        }
        Slice.Selection selection = slice.select(size);
        Object[] selected = new Object[(int) selection.count()];
        for (int i = 0; i < selected.length; i++) {
            selected[i] = get((int) selection.at(i));
        }
        return new ListValue(selected);
    }

    @Override
    public boolean setIndex(Object[] subscripts, Object value) {
        Object subscript = Slice.only(subscripts, this);
        if (!(subscript instanceof Slice slice)) {
            set((int) Slice.position(subscript, size, this), value);
            return true;
        }
        Object[] replacement = itemsOf(value);
        Slice.Selection selection = slice.select(size);
        if (slice.step() == 1) {
            splice((int) selection.start(), (int) selection.count(), replacement);
            return true;
        }
        if (replacement.length != selection.count()) {
            throw Errors.value("cannot assign " + Errors.count(replacement.length, "item") + " to a stepped slice of "
                    + selection.count());
        }
        for (int i = 0; i < replacement.length; i++) {
            set((int) selection.at(i), replacement[i]);
        }
        return true;
    }

    static Object[] itemsOf(Object value) {
        if (value instanceof RangeValue range) {
            Limits.listLength((double) range.length());
        }
        return (value instanceof ListValue list ? list : collect(Values.iterate(value))).toArray();
    }

    @Override
    public @Nullable Object binary(BinaryOperator operator, Object other, boolean reflected) {
        if (operator != BinaryOperator.ADD || !(other instanceof ListValue tail)) {
            return null;
        }
        Limits.listLength((double) size + tail.size);
        Object[] first = toArray();
        Object[] second = tail.toArray();
        Object[] joined = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, joined, first.length, second.length);
        return new ListValue(joined);
    }

    @Override
    public boolean updateInPlace(BinaryOperator operator, Object other) {
        if (operator == BinaryOperator.ADD && Values.tryIterate(other) != null) {
            splice(Integer.MAX_VALUE, 0, itemsOf(other));
            return true;
        }
        if (operator == BinaryOperator.MULTIPLY && Numbers.isInt(other)) {
            splice(0, size, itemsOf(Operators.binary(operator, this, other)));
            return true;
        }
        return false;
    }

    @ExportMessage
    boolean hasArrayElements() {
        return true;
    }

    @ExportMessage
    long getArraySize() {
        return size;
    }

    @ExportMessage(name = "isArrayElementReadable")
    @ExportMessage(name = "isArrayElementModifiable")
    @ExportMessage(name = "isArrayElementRemovable")
    boolean holds(long position) {
        return position >= 0 && position < size;
    }

    @ExportMessage
    boolean isArrayElementInsertable(long position) {
        return position == size;
    }

    @ExportMessage
    Object readArrayElement(long position) throws InvalidArrayIndexException {
        if (!holds(position)) {
            throw InvalidArrayIndexException.create(position);
        }
        return Lease.escape(get((int) position));
    }

    @ExportMessage
    void writeArrayElement(long position, Object value, @Bind Node node) throws InvalidArrayIndexException {
        if (position == size) {
            push(HostScalars.fromCaller(value, node));
        } else if (holds(position)) {
            set((int) position, HostScalars.fromCaller(value, node));
        } else {
            throw InvalidArrayIndexException.create(position);
        }
    }

    @ExportMessage
    @TruffleBoundary
    void removeArrayElement(long position) throws InvalidArrayIndexException {
        if (!holds(position)) {
            throw InvalidArrayIndexException.create(position);
        }
        splice((int) position, 1);
    }
}
