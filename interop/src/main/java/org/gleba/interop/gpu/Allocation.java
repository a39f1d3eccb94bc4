package org.gleba.interop.gpu;

import org.gleba.interop.backend.MemoryKind;
import org.jspecify.annotations.Nullable;

/** The memory that a buffer and its views share. It returns to the pool when closed or collected. */
final class Allocation {
    final DeviceContext context;
    final MemoryKind kind;
    /** Null where there are no bytes. */
    final @Nullable Block block;

    /** The fault slots of the launches that its contents depend on. */
    long suspects;
    /** The slot for launches that write it, or 0 before the first. */
    long ownSlot;

    private final Reclaimer.@Nullable Ticket ticket;
    private volatile boolean closed;

    Allocation(DeviceContext context, long bytes, MemoryKind kind) {
        this.context = context;
        this.kind = kind;
        context.enter();
        try {
            Pool pool = context.pool;
            Block taken = bytes == 0 ? null : pool.take(bytes, kind);
            block = taken;
            ticket = taken == null ? null : context.reclaimer.track(this, () -> pool.give(taken, bytes));
            context.stats.allocations++;
        } finally {
            context.exit();
        }
    }

    /** The runtime's own memory, which its maker frees. It counts in no statistics, and passes on no faults. */
    Allocation(DeviceContext context, Block block) {
        this.context = context;
        this.block = block;
        kind = block.kind;
        ticket = null;
    }

    /** Its contents now depend on the launches that may have filled these slots. */
    void suspect(long slots) {
        suspects |= ticket == null && block != null ? 0 : slots;
    }

    boolean isClosed() {
        return closed;
    }

    void close() {
        if (context.enterIfOpen()) {
            try {
                closed = true;
                if (ticket != null) {
                    ticket.release();
                }
            } finally {
                context.exit();
            }
        }
    }
}
