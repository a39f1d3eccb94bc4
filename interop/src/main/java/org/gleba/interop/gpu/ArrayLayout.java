package org.gleba.interop.gpu;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.jspecify.annotations.Nullable;

/** How the elements of another library's array lie round its first one. Making one checks that a buffer can be so. */
public final class ArrayLayout {
    /** No process has an address this high, so sums of two cannot overflow. */
    private static final long ADDRESS_LIMIT = 1L << 60;

    final DType dtype;
    final long[] shape;
    /** In elements. */
    final long[] strides;

    final boolean readOnly;
    /** How many bytes lie before the first element, and how many it spans in all. */
    final long before;

    final long bytes;

    /** {@code byteStrides} is null for C order. */
    public ArrayLayout(DType dtype, long[] shape, long @Nullable [] byteStrides, boolean readOnly) {
        this.dtype = dtype;
        this.shape = shape.clone();
        this.readOnly = readOnly;
        long size = Shapes.checkedSize(shape);
        Shapes.checkedProduct(size, dtype.size(), shape);
        strides = Shapes.strides(shape);
        long below = 0;
        long span = dtype.size();
        for (int axis = 0; axis < shape.length && size > 0; axis++) {
            if (byteStrides != null && shape[axis] > 1) {
                strides[axis] = inElements(byteStrides[axis]);
            }
            long travel = travel(shape[axis] - 1, strides[axis] * dtype.size(), ADDRESS_LIMIT - span);
            below += strides[axis] < 0 ? travel : 0;
            span += travel;
        }
        before = below;
        bytes = size == 0 ? 0 : span;
    }

    private long inElements(long stride) {
        if (stride % dtype.size() != 0) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "the array has a stride of " + stride + " bytes, which is no whole number of " + dtype
                            + " elements",
                    "share a contiguous copy of it");
        }
        return stride / dtype.size();
    }

    private static long travel(long steps, long stride, long room) {
        if (steps > 0 && (stride < -room / steps || stride > room / steps)) {
            throw outOfReach();
        }
        return steps * Math.abs(stride);
    }

    /** Checks that an array with elements can have its first one there. */
    void requireRoomAt(long address) {
        if (address == 0) {
            throw new GlebaError(ErrorKind.VALUE, "the array has elements, but no memory");
        } else if (address <= before || address - before > ADDRESS_LIMIT - bytes) {
            throw outOfReach();
        } else if ((address & (dtype.alignment() - 1)) != 0) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "the array is not aligned: " + dtype + " elements start at multiples of " + dtype.alignment()
                            + " bytes",
                    "share a copy of it");
        }
    }

    static GlebaError outOfReach() {
        return new GlebaError(ErrorKind.VALUE, "the array's shape and strides reach outside any memory");
    }
}
