package org.gleba.language.hostdata;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Transfers;
import org.jspecify.annotations.Nullable;

/** The bytes of a primitive array, or of a rectangular array of them. */
final class JavaRows implements HostArray.Storage {
    private final long[] shape;
    private final List<Object> rows = new ArrayList<>();
    private final long rowBytes;
    private final String subject;

    JavaRows(Object array, int rank, int elementSize, String subject) {
        this.subject = subject;
        shape = new long[rank];
        Object first = array;
        for (int axis = 0; axis < rank && first != null; axis++) {
            shape[axis] = Array.getLength(first);
            first = first instanceof Object[] items && items.length > 0 ? items[0] : null;
        }
        rowBytes = shape[rank - 1] * elementSize;
        collect(array, 0);
    }

    private void collect(@Nullable Object array, int axis) {
        if (array == null) {
            throw new GlebaError(ErrorKind.VALUE, subject + " has null where a row belongs");
        } else if (Array.getLength(array) != shape[axis]) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    subject + " is ragged: it has a row of " + Array.getLength(array) + " among rows of "
                            + shape[axis]);
        } else if (array instanceof Object[] items) {
            for (Object item : items) {
                collect(item, axis + 1);
            }
        } else {
            rows.add(array);
        }
    }

    long[] shape() {
        return shape;
    }

    @Override
    public void read(long offset, MemorySegment piece) {
        move(offset, piece, false);
    }

    @Override
    public void write(long offset, MemorySegment piece) {
        move(offset, piece, true);
    }

    private void move(long offset, MemorySegment piece, boolean intoRows) {
        for (long done = 0; done < piece.byteSize(); ) {
            Object row = rows.get((int) ((offset + done) / rowBytes));
            long start = (offset + done) % rowBytes;
            MemorySegment part = piece.asSlice(done, Math.min(rowBytes - start, piece.byteSize() - done));
            if (row instanceof boolean[] flags) {
                moveFlags(flags, (int) start, part, intoRows);
            } else {
                MemorySegment own = memoryOf(row).asSlice(start, part.byteSize());
                Transfers.copy(intoRows ? part : own, intoRows ? own : part);
            }
            done += part.byteSize();
        }
    }

    private static void moveFlags(boolean[] flags, int start, MemorySegment part, boolean intoFlags) {
        int count = (int) part.byteSize();
        for (int i = 0; i < count; i++) {
            if (intoFlags) {
                flags[start + i] = part.get(JAVA_BYTE, i) != 0;
            } else {
                part.set(JAVA_BYTE, i, (byte) (flags[start + i] ? 1 : 0));
            }
        }
    }

    private static MemorySegment memoryOf(Object row) {
        return switch (row) {
            case byte[] bytes -> MemorySegment.ofArray(bytes);
            case short[] shorts -> MemorySegment.ofArray(shorts);
            case char[] chars -> MemorySegment.ofArray(chars);
            case int[] ints -> MemorySegment.ofArray(ints);
            case long[] longs -> MemorySegment.ofArray(longs);
            case float[] floats -> MemorySegment.ofArray(floats);
            default -> MemorySegment.ofArray((double[]) row);
        };
    }

    @Override
    public boolean isWritable() {
        return true;
    }
}
