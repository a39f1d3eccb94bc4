package org.gleba.interop.gpu;

import java.util.Arrays;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.jspecify.annotations.Nullable;

/** Other ways to look at a buffer's memory. None copies, and none can reach outside the buffer. */
public final class Views {
    private Views() {}

    /** What to keep of one axis. */
    public sealed interface Cut {}

    /** One position, which removes the axis; a negative one counts from the end. */
    public record At(long index) implements Cut {}

    /** {@code count} positions, all within the axis. */
    public record Run(long start, long count, long step) implements Cut {}

    /** Adds an axis of size 1. */
    public record NewAxis() implements Cut {}

    /** Applies the cuts to the leading axes. */
    public static Buffer cut(Buffer buffer, Cut... cuts) {
        buffer.requireOpen();
        int rank = buffer.rank();
        for (Cut cut : cuts) {
            rank += cut instanceof At ? -1 : cut instanceof NewAxis ? 1 : 0;
        }
        long[] shape = new long[rank];
        long[] strides = new long[shape.length];
        long elements = 0;
        int axis = 0;
        int kept = 0;
        for (Cut cut : cuts) {
            if (cut instanceof At at) {
                elements += position(buffer, axis, at.index()) * buffer.strides[axis++];
            } else if (cut instanceof Run run) {
                if (run.count() > 0) {
                    position(buffer, axis, run.start() + (run.count() - 1) * run.step());
                    elements += position(buffer, axis, run.start()) * buffer.strides[axis];
                }
                shape[kept] = run.count();
                strides[kept++] = buffer.strides[axis++] * (run.count() > 1 ? run.step() : 1);
            } else {
                shape[kept++] = 1;
            }
        }
        for (; axis < buffer.rank(); axis++) {
            shape[kept] = buffer.shape[axis];
            strides[kept++] = buffer.strides[axis];
        }
        if (kept > Shapes.MAX_RANK) {
            Shapes.checkedSize(shape);
        }
        long offset = buffer.offset + elements * buffer.dtype().size();
        return new Buffer(buffer.allocation, buffer.dtype(), shape, strides, offset, false);
    }

    /** {@code count} neighbouring positions of one axis. */
    public static Buffer range(Buffer buffer, int axis, long start, long count) {
        Cut[] cuts = new Cut[axis + 1];
        for (int before = 0; before < axis; before++) {
            cuts[before] = new Run(0, buffer.shape[before], 1);
        }
        cuts[axis] = new Run(start, count, 1);
        return cut(buffer, cuts);
    }

    /** The first and last {@code count} positions of each longer axis, in C order but under some other shape. */
    public static Buffer ends(Buffer buffer, int count) {
        long[] shape = new long[2 * buffer.rank()];
        long[] strides = new long[shape.length];
        for (int axis = 0; axis < buffer.rank(); axis++) {
            boolean abridged = buffer.shape[axis] > 2L * count;
            shape[2 * axis] = abridged ? 2 : 1;
            strides[2 * axis] = (buffer.shape[axis] - count) * buffer.strides[axis];
            shape[2 * axis + 1] = abridged ? count : buffer.shape[axis];
            strides[2 * axis + 1] = buffer.strides[axis];
        }
        return view(buffer, buffer.dtype(), shape, strides);
    }

    private static long position(Buffer buffer, int axis, long index) {
        long extent = buffer.shape[axis];
        if (index < -extent || index >= extent) {
            throw new GlebaError(
                    ErrorKind.INDEX,
                    "index " + index + " is out of range for "
                            + (buffer.rank() == 1 ? "a buffer" : "axis " + axis + ",") + " of length " + extent);
        }
        return index < 0 ? index + extent : index;
    }

    /** The axes in reverse order. */
    public static Buffer transpose(Buffer buffer) {
        int[] order = new int[buffer.rank()];
        for (int axis = 0; axis < order.length; axis++) {
            order[axis] = order.length - 1 - axis;
        }
        return permute(buffer, order);
    }

    /** Axis {@code k} of the result is axis {@code order[k]} of the buffer; each axis is named once. */
    public static Buffer permute(Buffer buffer, int[] order) {
        return view(buffer, buffer.dtype(), Shapes.select(buffer.shape, order), Shapes.select(buffer.strides, order));
    }

    /** Stretches axes of size 1, and adds leading ones. Leading axes of size 1 may also be dropped. */
    public static Buffer broadcast(Buffer buffer, long[] shape) {
        if (Arrays.equals(buffer.shape, shape)) {
            return buffer;
        }
        long[] strides = new long[shape.length];
        for (int axis = 0; axis < buffer.rank(); axis++) {
            int place = axis + shape.length - buffer.rank();
            if (buffer.shape[axis] == 1) {
                continue;
            }
            if (place < 0 || shape[place] != buffer.shape[axis]) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "the shape " + Shapes.describe(buffer.shape) + " does not fit " + Shapes.describe(shape),
                        "counting from the last axis, each size must be the target's, or 1");
            }
            strides[place] = buffer.strides[axis];
        }
        return view(buffer, buffer.dtype(), shape, strides);
    }

    /** The same elements in C order under another shape of the same size, or null if no strides can express that. */
    public static @Nullable Buffer reshape(Buffer buffer, long[] shape) {
        if (Shapes.checkedSize(shape) != buffer.size()) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "cannot reshape " + Shapes.describe(buffer.shape) + " to " + Shapes.describe(shape),
                    "it has " + buffer.size() + " elements");
        }
        if (buffer.isContiguous()) {
            return view(buffer, buffer.dtype(), shape, Shapes.strides(shape));
        }
        Iteration runs = Iteration.over(buffer);
        long[] strides = new long[shape.length];
        int run = runs.rank() - 1;
        long covered = 1;
        for (int axis = shape.length - 1; axis >= 0; axis--) {
            if (covered == runs.extent(run) && run > 0) {
                run--;
                covered = 1;
            }
            strides[axis] = runs.stride(0, run) * covered;
            covered *= shape[axis];
            if (runs.extent(run) % covered != 0) {
                return null;
            }
        }
        return view(buffer, buffer.dtype(), shape, strides);
    }

    /** The same bytes as elements of another type. If that has another size, the last axis grows or shrinks. */
    public static Buffer reinterpret(Buffer buffer, DType dtype) {
        int from = buffer.dtype().size();
        int to = dtype.size();
        long[] shape = from == to ? buffer.shape : buffer.shape.clone();
        long[] strides = from == to ? buffer.strides : buffer.strides.clone();
        int last = shape.length - 1;
        String problem =
                (buffer.offset & (dtype.alignment() - 1)) == 0 ? null : "its start is not aligned for that type";
        if (from != to && problem == null) {
            if (last < 0 || !buffer.type().unitStride()) {
                problem = "a type of another size needs a contiguous last axis";
            } else if (shape[last] * from % to != 0) {
                problem = "its last axis has " + shape[last] * from + " bytes, which is no multiple of " + to;
            } else {
                shape[last] = shape[last] * from / to;
                strides[last] = 1;
            }
            for (int axis = 0; axis < last; axis++) {
                if (problem == null && shape[axis] > 1 && strides[axis] * from % to != 0) {
                    problem = "its rows do not start a whole number of those elements apart";
                }
                strides[axis] = strides[axis] * from / to;
            }
        }
        if (problem != null) {
            throw new GlebaError(
                    ErrorKind.VALUE, "cannot view this " + buffer.dtype() + " buffer as " + dtype, problem);
        }
        return view(buffer, dtype, shape, strides);
    }

    private static Buffer view(Buffer buffer, DType dtype, long[] shape, long[] strides) {
        buffer.requireOpen();
        return new Buffer(buffer.allocation, dtype, shape, strides, buffer.offset, false);
    }
}
