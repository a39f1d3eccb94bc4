package org.gleba.language.values;

import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.UnsupportedTypeException;
import org.jspecify.annotations.Nullable;

/** Subscripts on a host's lists and maps. */
public final class ForeignItems {
    private ForeignItems() {}

    /** Null if the container is neither. A slice gives a list of Gleba's own. */
    public static @Nullable Object index(Object container, Object[] subscripts) {
        long length = Foreign.length(container);
        if (length < 0 && !ForeignMaps.is(container)) {
            return null;
        }
        Object subscript = Slice.only(subscripts, container);
        if (length < 0) {
            Object value = ForeignMaps.get(container, subscript);
            if (value == null) {
                throw Errors.index("the map has no key " + Printer.brief(subscript));
            }
            return value;
        } else if (subscript instanceof Slice slice) {
            Slice.Selection selection = slice.select(length);
            Limits.listLength((double) selection.count());
            return ListValue.collect(
                    Values.iterate(selection.count(), i -> Foreign.element(container, selection.at(i))));
        }
        return Foreign.element(container, Slice.position(subscript, length, container));
    }

    /** False if the container is neither, or if the host refuses. A slice keeps its length. */
    public static boolean setIndex(Object container, Object[] subscripts, Object value) {
        long length = Foreign.length(container);
        if (length < 0) {
            return ForeignMaps.is(container) && ForeignMaps.put(container, Slice.only(subscripts, container), value);
        }
        Object subscript = Slice.only(subscripts, container);
        if (!(subscript instanceof Slice slice)) {
            return write(container, Slice.position(subscript, length, container), value);
        }
        Slice.Selection selection = slice.select(length);
        Object[] items = ListValue.itemsOf(value);
        if (items.length != selection.count()) {
            throw Errors.value("cannot assign " + Errors.count(items.length, "item") + " to a foreign list's slice of "
                    + selection.count());
        }
        for (int i = 0; i < items.length; i++) {
            if (!write(container, selection.at(i), items[i])) {
                return false;
            }
        }
        return true;
    }

    /** Adds an item at the end of a foreign list. */
    public static void push(Object list, Object item) {
        if (!write(list, Foreign.length(list), item)) {
            throw Errors.type(Values.describe(list) + " cannot grow");
        }
    }

    private static boolean write(Object array, long position, Object item) {
        try {
            if (PythonArrays.is(array)) {
                PythonArrays.set(array, position, Foreign.export(item));
            } else {
                Foreign.interop().writeArrayElement(array, position, Foreign.export(item));
            }
            return true;
        } catch (UnsupportedTypeException e) {
            throw Errors.type(Values.describe(array) + " cannot hold " + Printer.brief(item));
        } catch (InteropException e) {
            return false;
        }
    }
}
