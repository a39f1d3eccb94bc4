package org.gleba.interop.gpu;

import java.util.Arrays;
import org.gleba.interop.ir.BufferType;
import org.gleba.interop.ir.BufferType.Reach;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * Where a buffer's elements lie in a block. It holds no memory, so the buffers of a loop share one, and what follows
 * from it is worked out once. A race between threads only works something out twice.
 */
final class Placement {
    final long[] shape;
    /** In elements. */
    final long[] strides;
    /** In bytes, of the element whose indices are all 0. */
    final long offset;

    final BufferType type;
    final long size;
    final boolean contiguous;
    /** The bytes that it spans, as a half-open range. */
    final long first;

    final long end;

    /** Kept for {@link WarpRows}. */
    @Nullable
    Placement padded;

    private final boolean plainStrides;
    private @Nullable Span span;
    private @Nullable Placement bits;

    Placement(DType dtype, long[] shape, long[] strides, long offset) {
        this.shape = shape;
        this.strides = strides;
        this.offset = offset;
        long count = 1;
        long below = 0;
        long above = 0;
        boolean dense = true;
        boolean plain = true;
        boolean longAxis = false;
        for (int axis = shape.length - 1; axis >= 0; axis--) {
            long travel = Math.max(shape[axis] - 1, 0) * strides[axis];
            below += Math.min(travel, 0);
            above += Math.max(travel, 0);
            dense &= shape[axis] == 1 || strides[axis] == count;
            plain &= strides[axis] == count;
            longAxis |= shape[axis] > Integer.MAX_VALUE;
            count *= shape[axis];
        }
        size = count;
        contiguous = dense || count == 0;
        plainStrides = plain && count > 0;
        first = offset + below * dtype.size();
        end = count == 0 ? first : offset + (above + 1) * dtype.size();
        int last = shape.length - 1;
        Reach reach = longAxis ? Reach.LONG_AXIS : above - below >= Integer.MAX_VALUE ? Reach.WIDE : Reach.NARROW;
        type = new BufferType(dtype, shape.length, last < 0 || shape[last] <= 1 || strides[last] == 1, reach);
    }

    /** In C order from the first byte on, after checking that a buffer can have this shape. */
    static Placement plain(DType dtype, long[] shape) {
        Shapes.checkedProduct(Shapes.checkedSize(shape), dtype.size(), shape);
        return new Placement(dtype, shape, Shapes.strides(shape), 0);
    }

    /** Whether this can stand for what {@link #plain} gives. */
    boolean isPlain(DType dtype, long[] wanted) {
        return plainStrides && offset == 0 && dtype().equals(dtype) && Arrays.equals(shape, wanted);
    }

    DType dtype() {
        return type.element();
    }

    Span span() {
        Span known = span;
        if (known == null) {
            known = contiguous ? Span.of(first, end) : Span.of(first, end, shape, strides, dtype().size());
            span = known;
        }
        return known;
    }

    Placement movedBy(long bytes) {
        return bytes == 0 ? this : new Placement(dtype(), shape, strides, offset + bytes);
    }

    /** With unsigned integers in place of its numbers. */
    Placement asBits() {
        Placement known = bits;
        if (known == null) {
            DType raw = switch (dtype()) {
                case Scalar scalar -> scalar.unsigned();
                case VectorType vector -> new VectorType(vector.element().unsigned(), vector.lanes());
                default -> dtype();
            };
            known = raw.equals(dtype()) ? this : new Placement(raw, shape, strides, offset);
            bits = known;
        }
        return known;
    }

    /** Whether the two differ at most in their offsets. */
    boolean isLaidOutAs(Placement other) {
        return dtype().equals(other.dtype())
                && Arrays.equals(shape, other.shape)
                && Arrays.equals(strides, other.strides);
    }
}
