package org.gleba.language.device;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.RangeValue;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** Lists within lists, read as an array. Ranges, buffers and a host's arrays count as lists. */
final class NestedData {
    private final String subject;
    private final Object root;
    private final long[] shape;
    private final boolean listsAreElements;

    /** Where {@code dtype} is a vector, innermost lists of its length are elements. */
    NestedData(Object root, @Nullable DType dtype, String subject) {
        this.subject = subject;
        this.root = root;
        listsAreElements = dtype instanceof VectorType;
        long[] extents = new long[Shapes.MAX_RANK + 1];
        int rank = 0;
        Object first = root;
        while (isSequence(first) && rank < extents.length) {
            extents[rank++] = lengthOf(first);
            Iterator<Object> items = Values.iterate(first);
            first = items.hasNext() ? items.next() : Nil.VALUE;
        }
        if (dtype instanceof VectorType vector
                && rank > 0
                && extents[rank - 1] == vector.lanes()
                && Numbers.of(first) != null) {
            rank--;
        }
        shape = Arrays.copyOf(extents, rank);
        if (Shapes.checkedSize(shape) == 0) {
            checkEmpty(root, 0);
        }
    }

    static boolean isSequence(Object value) {
        if (value instanceof BufferValue buffer) {
            return buffer.buffer().rank() > 0;
        }
        return value instanceof ListValue
                || value instanceof RangeValue
                || (!(value instanceof GlebaValue) && Numbers.of(value) == null && Foreign.length(value) >= 0);
    }

    private static long lengthOf(Object sequence) {
        return sequence instanceof GlebaValue own ? own.length() : Foreign.length(sequence);
    }

    long[] shape() {
        return shape;
    }

    /** {@code f32} if any element is a float, else {@code i32} if any is an int; or the one type that all have. */
    DType inferType() {
        DType common = null;
        Iterator<Object> elements = elements();
        for (long left = Shapes.checkedSize(shape); left > 0; left--) {
            Object element = elements.next();
            DType own = HostWrites.typeOf(element);
            if (own == null) {
                throw unfit(element);
            } else if (common == null
                    || (common instanceof Scalar a && own instanceof Scalar b && a.compareTo(b) < 0)) {
                common = own;
            }
        }
        return common == null ? Scalar.F32 : common;
    }

    /** The elements in C order. The caller counts them. */
    Iterator<Object> elements() {
        List<Iterator<Object>> open = new ArrayList<>(List.of(List.of(root).iterator()));
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return open.stream().anyMatch(Iterator::hasNext);
            }

            @Override
            public Object next() {
                while (!open.getLast().hasNext()) {
                    open.removeLast();
                }
                Object item = open.getLast().next();
                while (open.size() <= shape.length) {
                    open.add(itemsOf(item, open.size() - 1));
                    item = open.getLast().next();
                }
                return element(item);
            }
        };
    }

    private Object element(Object item) {
        if (item instanceof BufferValue single && !isSequence(item)) {
            return HostReads.item(single.buffer());
        }
        if (item instanceof Double || item instanceof Long) {
            return item;
        } else if (isSequence(item) && !listsAreElements) {
            throw ragged(Values.describe(item) + " where a number belongs");
        } else if (!isSequence(item) && HostWrites.typeOf(item) == null) {
            throw unfit(item);
        }
        return Foreign.plain(item);
    }

    private GlebaError unfit(Object element) {
        return Errors.type("a buffer cannot hold " + Values.describe(element) + ", which is in " + subject);
    }

    private Iterator<Object> itemsOf(Object item, int axis) {
        if (!isSequence(item)) {
            throw ragged(Values.describe(item) + " where a list belongs");
        } else if (lengthOf(item) != shape[axis]) {
            throw ragged("a list of " + lengthOf(item) + " among lists of " + shape[axis]);
        }
        return Values.iterate(item);
    }

    private void checkEmpty(Object item, int axis) {
        for (Iterator<Object> items = itemsOf(item, axis); items.hasNext(); ) {
            checkEmpty(items.next(), axis + 1);
        }
    }

    private GlebaError ragged(String found) {
        return new GlebaError(
                ErrorKind.VALUE,
                subject + " is ragged: it has " + found,
                "its first items give the shape " + Shapes.describe(shape));
    }
}
