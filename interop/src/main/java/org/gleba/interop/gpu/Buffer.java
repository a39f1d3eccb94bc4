package org.gleba.interop.gpu;

import java.util.Arrays;
import java.util.Objects;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.BufferType;
import org.gleba.interop.ir.BufferType.Reach;
import org.gleba.interop.ir.DType;
import org.jspecify.annotations.Nullable;

/** A typed, strided view of device memory. {@link Views} makes other views of it. */
public final class Buffer implements AutoCloseable {
    final Allocation allocation;
    final long[] shape;
    /** In elements. */
    final long[] strides;
    /** In bytes, of the element whose indices are all 0. */
    final long offset;

    private final BufferType type;
    private final boolean owner;
    private final long size;
    private final boolean contiguous;
    /** The bytes that it spans, as a half-open range. */
    private final long first;

    private final long end;
    private @Nullable Span span;
    private volatile boolean closed;

    Buffer(Allocation allocation, DType dtype, long[] shape, long[] strides, long offset, boolean owner) {
        this.allocation = allocation;
        this.shape = shape;
        this.strides = strides;
        this.offset = offset;
        this.owner = owner;
        long count = 1;
        long below = 0;
        long above = 0;
        boolean dense = true;
        boolean longAxis = false;
        for (int axis = shape.length - 1; axis >= 0; axis--) {
            long travel = Math.max(shape[axis] - 1, 0) * strides[axis];
            below += Math.min(travel, 0);
            above += Math.max(travel, 0);
            dense &= shape[axis] == 1 || strides[axis] == count;
            longAxis |= shape[axis] > Integer.MAX_VALUE;
            count *= shape[axis];
        }
        size = count;
        contiguous = dense || count == 0;
        first = offset + below * dtype.size();
        end = count == 0 ? first : offset + (above + 1) * dtype.size();
        int last = shape.length - 1;
        Reach reach = longAxis ? Reach.LONG_AXIS : above - below >= Integer.MAX_VALUE ? Reach.WIDE : Reach.NARROW;
        type = new BufferType(dtype, shape.length, last < 0 || shape[last] <= 1 || strides[last] == 1, reach);
    }

    /** A buffer in C order whose contents are unknown. It keeps {@code shape}, which must not change afterwards. */
    public static Buffer allocate(DeviceContext context, DType dtype, long[] shape, MemoryKind kind) {
        long bytes = Shapes.checkedProduct(Shapes.checkedSize(shape), dtype.size(), shape);
        Allocation allocation = new Allocation(context, bytes, kind);
        return new Buffer(allocation, dtype, shape, Shapes.strides(shape), allocation.start, true);
    }

    public static Buffer allocate(DeviceContext context, DType dtype, long... shape) {
        return allocate(context, dtype, shape, MemoryKind.DEVICE);
    }

    /** For the result of work that reads the inputs. Among concurrent work, it gets memory that adds no wait. */
    public static Buffer allocateResult(Buffer[] inputs, DeviceContext context, DType dtype, long... shape) {
        context.enter();
        try {
            return context.reuse.matters()
                    ? context.reuse.forResultOf(inputs, () -> allocate(context, dtype, shape))
                    : allocate(context, dtype, shape);
        } finally {
            context.exit();
        }
    }

    public DeviceContext context() {
        return allocation.context;
    }

    public BufferType type() {
        return type;
    }

    public DType dtype() {
        return type.element();
    }

    public int rank() {
        return shape.length;
    }

    /** The buffer's own array, which must not be changed. */
    public long[] shape() {
        return shape;
    }

    public long extent(int axis) {
        return shape[axis];
    }

    /** In elements. */
    public long stride(int axis) {
        return strides[axis];
    }

    public long size() {
        return size;
    }

    /** The size of its elements in C order. */
    public long bytes() {
        return size * dtype().size();
    }

    public MemoryKind memoryKind() {
        return allocation.kind;
    }

    public boolean isContiguous() {
        return contiguous;
    }

    /** Whether closing this releases the memory. */
    public boolean ownsMemory() {
        return owner;
    }

    /** Whether the two are views of one allocation, however far apart. */
    public boolean sharesMemoryWith(Buffer other) {
        return allocation == other.allocation;
    }

    /** Whether the two may share a byte. */
    public boolean overlaps(Buffer other) {
        return allocation.block == other.allocation.block && first < other.end && other.first < end;
    }

    Span span() {
        if (span == null) {
            span = contiguous ? Span.of(first, end) : Span.of(first, end, shape, strides, dtype().size());
        }
        return span;
    }

    /** Whether each index means the same bytes in both. */
    public boolean coincides(Buffer other) {
        return allocation.block == other.allocation.block
                && offset == other.offset
                && dtype().size() == other.dtype().size()
                && Arrays.equals(shape, other.shape)
                && Arrays.equals(strides, other.strides);
    }

    /** Where the first element is in the device's address space. */
    public long address() {
        requireOpen();
        if (!context().driver.handlesAreAddresses()) {
            throw new GlebaError(
                    ErrorKind.DEVICE, "a buffer on " + context().device().id() + " has no fixed address");
        }
        return allocation.block == null ? 0 : openBlock().handle + offset;
    }

    public boolean isClosed() {
        return closed || allocation.isClosed() || allocation.context.isClosed();
    }

    public void requireOpen() {
        if (isClosed()) {
            throw closedError("the buffer");
        }
    }

    /** The memory of a buffer that has elements. Its handle holds for as long as the context's lock does. */
    Block openBlock() {
        requireOpen();
        Block block = Objects.requireNonNull(allocation.block);
        if (block.twin != null) {
            allocation.claim();
        }
        return block;
    }

    /** {@code subject} names this buffer for the user. */
    public GlebaError closedError(String subject) {
        String why = closed ? null : allocation.isClosed() ? allocation.whyClosed() : "its context was closed";
        return new GlebaError(ErrorKind.CLOSED, subject + " is closed", why);
    }

    /** Checks that work in {@code context} can use this buffer. */
    public void requireUsableIn(DeviceContext context) {
        requireOpen();
        if (allocation.context != context) {
            throw Errors.foreign("a buffer", allocation.context, context);
        }
    }

    /** As {@link #close}, for a buffer that nothing refers to any more. A graph that uses it keeps it. */
    public void letGo() {
        if (!owner || !allocation.passToGraphs()) {
            close();
        }
    }

    /** Closing a view closes only the view. Work that is already queued still finishes. */
    @Override
    public void close() {
        closed = true;
        if (owner) {
            allocation.close();
        }
    }
}
