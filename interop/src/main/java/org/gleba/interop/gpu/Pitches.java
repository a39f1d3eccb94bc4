package org.gleba.interop.gpu;

import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;

/** Buffers whose rows are padded, so that each starts on a boundary that suits memory and texture units. */
public final class Pitches {
    /** What CUDA's own pitched allocator gives. It is the same on every device, so that a script's layout is too. */
    private static final int ROW_ALIGNMENT = 512;

    private Pitches() {}

    /** As {@link Buffer#allocate}, with padding after each run of the last axis. */
    public static Buffer allocate(DeviceContext context, DType dtype, long[] shape, MemoryKind kind) {
        Shapes.checkedSize(shape);
        if (shape.length < 2) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a pitched buffer needs two axes or more, and the shape is " + Shapes.describe(shape));
        }
        long step = ROW_ALIGNMENT / Math.min(Integer.lowestOneBit(dtype.size()), ROW_ALIGNMENT);
        long[] padded = shape.clone();
        padded[shape.length - 1] = Shapes.checkedProduct(Math.ceilDiv(shape[shape.length - 1], step), step, shape);
        Buffer whole = Buffer.allocate(context, dtype, padded, kind);
        return new Buffer(whole.allocation, dtype, shape, whole.strides, whole.offset, true);
    }

    /** The bytes from one row to the next. */
    public static long pitch(Buffer buffer) {
        if (buffer.rank() < 2) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a buffer of shape " + Shapes.describe(buffer.shape) + " has no rows, so no pitch");
        }
        return buffer.strides[buffer.rank() - 2] * buffer.dtype().size();
    }

    /** A contiguous view of the buffer's rows, each with all that follows it up to the next. */
    public static Buffer padded(Buffer buffer) {
        buffer.requireOpen();
        long[] shape = buffer.shape.clone();
        int last = shape.length - 1;
        if (last > 0 && buffer.type().unitStride() && buffer.strides[last - 1] >= shape[last] && buffer.size() > 0) {
            shape[last] = buffer.strides[last - 1];
            long[] strides = buffer.strides.clone();
            strides[last] = 1;
            Buffer whole = new Buffer(buffer.allocation, buffer.dtype(), shape, strides, buffer.offset, false);
            long start = buffer.offset - buffer.allocation.start;
            if (whole.isContiguous()
                    && start % pitch(buffer) == 0
                    && whole.bytes() <= buffer.allocation.bytes - start) {
                return whole;
            }
        }
        if (buffer.isContiguous()) {
            return Views.cut(buffer);
        }
        throw new GlebaError(
                ErrorKind.VALUE,
                "this view is not a run of rows from their starts, so it has no padded form",
                ".copy() gives a contiguous buffer");
    }
}
