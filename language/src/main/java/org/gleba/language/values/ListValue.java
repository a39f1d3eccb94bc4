package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.InvalidArrayIndexException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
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
        return items[position];
    }

    public void set(int position, Object item) {
        items[position] = item;
    }

    public Object[] toArray() {
        return Arrays.copyOf(items, size);
    }

    public void push(Object item) {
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

    /** Puts {@code replacement} in the place of {@code count} items. */
    public void splice(int start, int count, Object... replacement) {
        int newSize = size - count + replacement.length;
        reserve(newSize);
        System.arraycopy(items, start + count, items, start + replacement.length, size - start - count);
        System.arraycopy(replacement, 0, items, start, replacement.length);
        if (newSize < size) {
            Arrays.fill(items, newSize, size, Nil.VALUE);
        }
        size = newSize;
    }

    ListValue repeat(int times) {
        Object[] repeated = new Object[Limits.listLength((double) size * times)];
        for (int i = 0; i < repeated.length; i++) {
            repeated[i] = items[i % size];
        }
        return new ListValue(repeated);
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
                return items[position++];
            }
        };
    }

    @Override
    public Object index(Object[] subscripts) {
        Object subscript = Slice.only(subscripts, this);
        if (!(subscript instanceof Slice slice)) {
            return items[(int) Slice.position(subscript, size, this)];
        }
        Slice.Selection selection = slice.select(size);
        Object[] selected = new Object[(int) selection.count()];
        for (int i = 0; i < selected.length; i++) {
            selected[i] = items[(int) selection.at(i)];
        }
        return new ListValue(selected);
    }

    @Override
    public boolean setIndex(Object[] subscripts, Object value) {
        Object subscript = Slice.only(subscripts, this);
        if (!(subscript instanceof Slice slice)) {
            items[(int) Slice.position(subscript, size, this)] = value;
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
            items[(int) selection.at(i)] = replacement[i];
        }
        return true;
    }

    private static Object[] itemsOf(Object value) {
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
        Object[] joined = Arrays.copyOf(items, Limits.listLength((double) size + tail.size));
        System.arraycopy(tail.items, 0, joined, size, tail.size);
        return new ListValue(joined);
    }

    @Override
    public boolean updateInPlace(BinaryOperator operator, Object other) {
        if (operator == BinaryOperator.ADD && Values.tryIterate(other) != null) {
            splice(size, 0, itemsOf(other));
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
        return items[(int) position];
    }

    @ExportMessage
    void writeArrayElement(long position, Object value) throws InvalidArrayIndexException {
        if (position == size) {
            push(Foreign.adopt(value));
        } else if (holds(position)) {
            items[(int) position] = Foreign.adopt(value);
        } else {
            throw InvalidArrayIndexException.create(position);
        }
    }
}
