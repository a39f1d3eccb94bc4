package org.gleba.interop.gpu;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.gleba.interop.ir.Scalar;

/**
 * Reads and writes a few bytes of a buffer at a time, without a call to the device for each. Reads come from a {@link
 * Mirror}, and writes wait in {@link Unsent}. Both serve only memory whose every use the timeline sees. Positions are
 * in bytes from the buffer's first element, and the caller keeps them inside the buffer.
 */
public final class Piecemeal {
    /** What to fetch first for a script, which often wants one element only. */
    public static final int GLANCE = 1 << 12;
    /** What to fetch first for a host, which sees the buffer as an array to walk. */
    public static final int WALK = 1 << 18;

    /** Gathering starts with a wait, which a few writes between launches are not worth. */
    private static final int STREAK = 8;

    private Piecemeal() {}

    /** Like any read, it raises a fault that the buffer depends on. */
    public static byte[] read(Buffer buffer, long position, int count, int firstFetch) {
        buffer.context().refuseInGraph("read a buffer");
        Allocation allocation = buffer.allocation;
        long at = buffer.offset + position - allocation.start;
        long version;
        int size = 0;
        allocation.context.enter();
        try {
            version = buffer.openBlock().version;
            if (allocation.isPrivate()) {
                Mirror mirror = allocation.mirror();
                byte[] window = mirror.find(at, version);
                if (window == null) {
                    size = mirror.nextSize(firstFetch, version);
                } else if (count <= window.length - mirror.within(at)) {
                    return Arrays.copyOfRange(window, mirror.within(at), mirror.within(at) + count);
                }
            }
        } finally {
            allocation.context.exit();
        }
        if (size == 0 || at % size + count > size) {
            return fetch(allocation, at, count);
        }
        int within = (int) (at % size);
        byte[] window = fetch(allocation, at - within, (int) Math.min(size, allocation.bytes - at + within));
        byte[] wanted = Arrays.copyOfRange(window, within, within + count);
        allocation.context.enter();
        try {
            if (buffer.openBlock().version == version) {
                allocation.mirror().keep(at - within, size, window, version);
            }
        } finally {
            allocation.context.exit();
        }
        return wanted;
    }

    private static byte[] fetch(Allocation allocation, long at, int count) {
        byte[] bytes = new byte[count];
        Transfers.download(bytesOf(allocation, at, count), MemorySegment.ofArray(bytes));
        return bytes;
    }

    private static Buffer bytesOf(Allocation allocation, long at, int count) {
        return new Buffer(allocation, Scalar.U8, new long[] {count}, new long[] {1}, allocation.start + at, false);
    }

    public static void write(Buffer buffer, long position, byte[] bytes, Stream stream) {
        if (!gather(buffer, position, bytes)) {
            long at = buffer.offset + position - buffer.allocation.start;
            Transfers.upload(bytesOf(buffer.allocation, at, bytes.length), MemorySegment.ofArray(bytes), stream);
        }
    }

    /** Takes the write if it is one of many in a row. If not, the caller makes it, by one operation. */
    public static boolean gather(Buffer buffer, long position, byte[] bytes) {
        Allocation allocation = buffer.allocation;
        DeviceContext context = allocation.context;
        if (context.watchers.recorder() != null) {
            return false;
        }
        context.enter();
        try {
            Block block = buffer.openBlock();
            if (!continuesStreak(allocation, block) || bytes.length > Unsent.CAPACITY || !allocation.isPrivate()) {
                return false;
            }
            if (block.unsent == null || !block.unsent.hasRoomFor(bytes.length)) {
                block.sendUnsent();
                context.timeline.finish(block);
                block.unsent = new Unsent(context);
            }
            block.unsent.add(buffer.offset + position, bytes);
            allocation.mirror().edit(buffer.offset + position - allocation.start, bytes, block.version++);
            return true;
        } finally {
            context.exit();
        }
    }

    private static boolean continuesStreak(Allocation allocation, Block block) {
        boolean unbroken = !block.isBeingRead() && block.version == allocation.streakVersion;
        allocation.streak = unbroken ? Math.min(allocation.streak + 1, STREAK) : 0;
        allocation.streakVersion = block.version + 1;
        return allocation.streak == STREAK;
    }
}
