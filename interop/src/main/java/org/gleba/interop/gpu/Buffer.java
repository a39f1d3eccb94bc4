package org.gleba.interop.gpu;

import java.util.Arrays;
import java.util.Objects;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.BufferType;
import org.gleba.interop.ir.DType;

/** A typed, strided view of device memory. {@link Views} makes other views of it. */
public final class Buffer implements AutoCloseable {
    final Allocation allocation;
    final long[] shape;
    /** In elements. */
    final long[] strides;
    /** In bytes, of the element whose indices are all 0. */
    final long offset;

    final Placement placement;

    private final boolean owner;
    private volatile boolean closed;

    Buffer(Allocation allocation, DType dtype, long[] shape, long[] strides, long offset, boolean owner) {
        this(allocation, new Placement(dtype, shape, strides, offset), owner);
    }

    Buffer(Allocation allocation, Placement placement, boolean owner) {
        this.allocation = allocation;
        this.placement = placement;
        this.owner = owner;
        shape = placement.shape;
        strides = placement.strides;
        offset = placement.offset;
    }

    /** A buffer in C order whose contents are unknown. It keeps {@code shape}, which must not change afterwards. */
    public static Buffer allocate(DeviceContext context, DType dtype, long[] shape, MemoryKind kind) {
        return allocate(context, Placement.plain(dtype, shape), kind);
    }

    private static Buffer allocate(DeviceContext context, Placement placement, MemoryKind kind) {
        Allocation allocation = new Allocation(context, placement.end, kind);
        return new Buffer(allocation, placement.movedBy(allocation.start), true);
    }

    public static Buffer allocate(DeviceContext context, DType dtype, long... shape) {
        return allocate(context, dtype, shape, MemoryKind.DEVICE);
    }

    /** For the result of work that reads the inputs. Among concurrent work, it gets memory that adds no wait. */
    public static Buffer allocateResult(Buffer[] inputs, DeviceContext context, DType dtype, long... shape) {
        boolean asInput = inputs.length > 0 && inputs[0].placement.isPlain(dtype, shape);
        return allocateResult(inputs, context, asInput ? inputs[0].placement : Placement.plain(dtype, shape));
    }

    static Buffer allocateResult(Buffer[] inputs, DeviceContext context, Placement placement) {
        context.enter();
        try {
            return context.reuse.matters()
                    ? context.reuse.forResultOf(inputs, () -> allocate(context, placement, MemoryKind.DEVICE))
                    : allocate(context, placement, MemoryKind.DEVICE);
        } finally {
            context.exit();
        }
    }

    public DeviceContext context() {
        return allocation.context;
    }

    public BufferType type() {
        return placement.type;
    }

    public DType dtype() {
        return placement.dtype();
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
        return placement.size;
    }

    /** The size of its elements in C order. */
    public long bytes() {
        return size() * dtype().size();
    }

    public MemoryKind memoryKind() {
        return allocation.kind;
    }

    public boolean isContiguous() {
        return placement.contiguous;
    }

    /** Whether closing this releases the memory. */
    public boolean ownsMemory() {
        return owner;
    }

    /** Whether its memory is another library's array on the host. */
    public boolean isHostArray() {
        return allocation.borrowing != null && context().driver.isHostMemory();
    }

    /** Whether the two are views of one allocation, however far apart. */
    public boolean sharesMemoryWith(Buffer other) {
        return allocation == other.allocation;
    }

    /** Whether the two may share a byte. */
    public boolean overlaps(Buffer other) {
        return allocation.block == other.allocation.block
                && placement.first < other.placement.end
                && other.placement.first < placement.end;
    }

    Span span() {
        return placement.span();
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

    /** Closes its memory, with every view of that, if the context allocated it after so many other allocations. */
    public void closeIfMadeAfter(DeviceContext maker, long allocations) {
        if (allocation.context == maker && allocation.serial > allocations) {
            allocation.close("it belonged to an earlier batch; keep a .copy() instead");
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
