package org.gleba.interop.gpu;

import java.lang.foreign.MemorySegment;
import org.gleba.interop.backend.MemoryKind;

/** Zeroed device memory in which kernels leave word for the runtime. Its methods wait while keeping the lock. */
final class Mailbox {
    private final long handle;

    private final DeviceContext context;
    private final MemorySegment mirror;
    private long clearedAt;

    Mailbox(DeviceContext context, long bytes) {
        this.context = context;
        mirror = context.driver.allocateStaging(bytes);
        handle = context.driver.allocate(bytes, MemoryKind.DEVICE);
        startClearing(bytes);
    }

    /** For a kernel. The wait for the last clearing may have been interrupted. */
    long handle() {
        context.timeline.finishUpTo(context.timeline.side(), clearedAt);
        return handle;
    }

    /** The first bytes, valid until the next read. It does not wait for the kernels that write them. */
    MemorySegment read(long bytes) {
        Queue queue = context.timeline.side();
        MemorySegment wanted = mirror.asSlice(0, bytes);
        context.timeline.tick(queue);
        context.driver.download(queue.handle, handle, 0, wanted);
        context.timeline.finish(queue);
        return wanted;
    }

    void clear(long bytes) {
        startClearing(bytes);
        context.timeline.finish(context.timeline.side());
    }

    private void startClearing(long bytes) {
        Queue queue = context.timeline.side();
        context.timeline.tick(queue);
        context.driver.fill(queue.handle, handle, 0, bytes, 0, Integer.BYTES);
        clearedAt = queue.issued;
    }

    void close() {
        context.driver.free(handle, MemoryKind.DEVICE);
        context.driver.freeStaging(mirror);
    }
}
