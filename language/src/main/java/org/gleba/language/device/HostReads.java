package org.gleba.language.device;

import java.lang.foreign.MemorySegment;
import java.util.Iterator;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Piecemeal;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.gpu.Transfers;
import org.gleba.language.values.Limits;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Values;

/** Brings a buffer's elements to the host as values. */
public final class HostReads {
    private HostReads() {}

    /** The only element. */
    public static Object item(Buffer buffer) {
        if (buffer.size() != 1) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a buffer of shape " + Shapes.describe(buffer.shape()) + " is not one element",
                    "index it, or read it all with .to_list()");
        }
        return element(buffer, 0, Piecemeal.GLANCE);
    }

    /** The element that lies {@code distance} elements from the first, in memory. */
    static Object element(Buffer buffer, long distance, int firstFetch) {
        int size = buffer.dtype().size();
        byte[] bytes = Piecemeal.read(buffer, distance * size, size, firstFetch);
        return new ElementCodec(buffer.dtype()).read(MemorySegment.ofArray(bytes), 0);
    }

    /** Lists within lists, one level for each axis. */
    static Object nested(Buffer buffer) {
        double lists = 1;
        for (long extent : buffer.shape()) {
            lists *= extent;
            Limits.listLength(lists);
        }
        return nest(flat(buffer), buffer.shape(), 0, 0, (int) buffer.size());
    }

    private static Object nest(Object[] elements, long[] shape, int axis, int start, int count) {
        if (axis == shape.length) {
            return elements[start];
        }
        Object[] items = new Object[(int) shape[axis]];
        for (int i = 0; i < items.length; i++) {
            int each = count / items.length;
            items[i] = nest(elements, shape, axis + 1, start + i * each, each);
        }
        return new ListValue(items);
    }

    /** The elements in C order, as they are now. */
    static Iterator<Object> elements(Buffer buffer) {
        MemorySegment bytes = bytes(buffer);
        ElementCodec codec = new ElementCodec(buffer.dtype());
        return Values.iterate(buffer.size(), index -> codec.read(bytes, index));
    }

    /** The elements in C order, on the Java heap. */
    static MemorySegment bytes(Buffer buffer) {
        long[] words = new long[Limits.listLength((double) Math.ceilDiv(buffer.bytes(), Long.BYTES))];
        MemorySegment bytes = MemorySegment.ofArray(words);
        Transfers.download(buffer, bytes);
        return bytes;
    }

    private static Object[] flat(Buffer buffer) {
        Object[] elements = new Object[Limits.listLength((double) buffer.size())];
        ElementCodec codec = new ElementCodec(buffer.dtype());
        int size = buffer.dtype().size();
        Transfers.download(buffer, (offset, piece) -> {
            int first = (int) (offset / size);
            for (int i = 0; i < piece.byteSize() / size; i++) {
                elements[first + i] = codec.read(piece, i);
            }
        });
        return elements;
    }
}
