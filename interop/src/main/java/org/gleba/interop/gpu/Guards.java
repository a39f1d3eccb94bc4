package org.gleba.interop.gpu;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Known bytes just before and after an allocation, which show whether a kernel wrote outside it. */
final class Guards {
    /** On each side. A multiple of every driver's alignment. */
    static final int BYTES = 1024;

    private final DeviceContext context;
    private final Block block;
    private final long afterStart;
    private final int pattern;

    /** The distances count untouched bytes from the allocation's edge, so 0 is the byte next to it. */
    record Breach(boolean before, long nearest, long farthest) {}

    /** The caller holds the context's lock. */
    Guards(DeviceContext context, Block block, long guardedBytes) {
        this.context = context;
        this.block = block;
        afterStart = BYTES + guardedBytes;
        // Neighbours differ, so that copying one's guard to another's shows. As floats they are near 9, so that
        // arithmetic on them shows too.
        pattern = 0x41110101 | ((int) (context.stats.allocations * 0x9E3779B1L) & 0x000EFEFE);
        paint();
    }

    /**
     * Waits for the work that writes the buffer, and tells how its allocation's guards were overwritten, the one after
     * it first. It repairs them. Null if they are whole, or if there are none.
     */
    static @Nullable Breach inspect(Buffer buffer) {
        DeviceContext context = buffer.context();
        context.enter();
        try {
            Guards guards = buffer.allocation.guards;
            return guards == null || buffer.allocation.isClosed() ? null : guards.inspect();
        } finally {
            context.exit();
        }
    }

    private @Nullable Breach inspect() {
        // A second hold keeps the lock through the waits, so that the block cannot change hands.
        context.enter();
        try {
            Breach breach = read();
            if (breach != null) {
                paint();
            }
            return breach;
        } finally {
            context.exit();
        }
    }

    private @Nullable Breach read() {
        Staging.Area area = context.staging.take(2L * BYTES);
        try {
            MemorySegment before = area.bytes.asSlice(0, BYTES);
            MemorySegment after = area.bytes.asSlice(BYTES, BYTES);
            Queue queue = context.timeline.queueForReading(block, Span.ALL);
            context.timeline.tick(queue);
            context.timeline.read(queue, block);
            context.driver.download(queue.handle, block.handle, 0, before);
            context.driver.download(queue.handle, block.handle, afterStart, after);
            context.staging.queued(area, queue);
            context.staging.awaitDevice(area);
            Breach breach = search(after, false);
            return breach != null ? breach : search(before, true);
        } finally {
            context.staging.give(area);
        }
    }

    private @Nullable Breach search(MemorySegment zone, boolean before) {
        int nearest = -1;
        int farthest = -1;
        for (int distance = 0; distance < BYTES; distance++) {
            int at = before ? BYTES - 1 - distance : distance;
            if (zone.get(JAVA_BYTE, at) != expected(at)) {
                nearest = nearest < 0 ? distance : nearest;
                farthest = distance;
            }
        }
        return nearest < 0 ? null : new Breach(before, nearest, farthest);
    }

    private byte expected(int at) {
        return (byte) (pattern >> (at % Integer.BYTES * Byte.SIZE));
    }

    private void paint() {
        Staging.Area area = context.staging.take(BYTES);
        try {
            MemorySegment zone = area.bytes.asSlice(0, BYTES);
            for (int at = 0; at < BYTES; at++) {
                zone.set(JAVA_BYTE, at, expected(at));
            }
            Queue queue = context.timeline.side();
            context.timeline.tick(queue);
            context.timeline.write(queue, block);
            context.driver.upload(queue.handle, block.handle, 0, zone);
            context.driver.upload(queue.handle, block.handle, afterStart, zone);
            context.staging.queued(area, queue);
        } finally {
            context.staging.give(area);
        }
    }
}
