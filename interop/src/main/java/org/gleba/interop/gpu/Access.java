package org.gleba.interop.gpu;

import org.gleba.interop.backend.MemoryKind;
import org.jspecify.annotations.Nullable;

/** Bytes that an {@link Operation} reads or writes. It is reused with its operation: keep only a {@link #copy}. */
final class Access {
    /** What an access holds between operations, so that it keeps no memory alive. */
    private static final Block NOTHING = new Block(0, 0, MemoryKind.DEVICE);

    Block block = NOTHING;
    boolean written;

    /** Null where the work is not given the bytes, but may reach them. */
    @Nullable
    Buffer buffer;

    private @Nullable Allocation owner;
    private Span span = Span.ALL;

    void set(Buffer view, Block memory, boolean isWritten) {
        buffer = view;
        block = memory;
        span = view.span();
        written = isWritten;
    }

    void set(@Nullable Allocation allocation, Block memory, Span bytes, boolean isWritten) {
        owner = allocation;
        block = memory;
        span = bytes;
        written = isWritten;
    }

    /** For work on only a part of the buffer. */
    void narrow(Span part) {
        span = part;
    }

    void clear() {
        buffer = null;
        owner = null;
        block = NOTHING;
    }

    Span span() {
        return span;
    }

    @Nullable
    Allocation allocation() {
        return buffer != null ? buffer.allocation : owner;
    }

    Access copy() {
        Access copy = new Access();
        copy.set(owner, block, span, written);
        copy.buffer = buffer;
        return copy;
    }
}
