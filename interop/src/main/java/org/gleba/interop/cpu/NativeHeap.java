package org.gleba.interop.cpu;

import java.lang.foreign.Arena;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/**
 * The memory of buffers. It keeps count, because Linux promises more than it has and later kills the process.
 *
 * <p>Memory comes from the C library, since closing an arena that any thread may use stops every thread. Only the first
 * few blocks have arenas, which spares a short script the time that linking the library takes.
 */
final class NativeHeap {
    static final int ALIGNMENT = 128;
    static final int EARLY_BLOCKS = 48;
    private static final long LARGEST_EARLY_BLOCK = 32L << 20;

    private final long capacity;
    private final Map<Long, Block> blocks = new HashMap<>();
    private long used;
    private int earlyBlocks;

    NativeHeap(long capacity) {
        this.capacity = capacity;
    }

    synchronized long allocate(long bytes) {
        Block block = bytes > capacity - used ? null : obtain(bytes);
        if (block == null) {
            throw new GlebaError(
                    ErrorKind.MEMORY,
                    "the cpu device has no room for " + bytes + " more bytes",
                    "buffers may take " + capacity + " bytes in all, and " + used + " are in use");
        }
        used += bytes;
        long address = (block.start() + ALIGNMENT - 1) & -ALIGNMENT;
        blocks.put(address, block);
        return address;
    }

    synchronized long room() {
        return capacity - used;
    }

    synchronized void free(long address) {
        Block block = Objects.requireNonNull(blocks.remove(address));
        used -= block.bytes();
        Arena arena = block.arena();
        if (arena == null) {
            CLibrary.free(block.start());
        } else {
            arena.close();
        }
    }

    @SuppressWarnings("MustBeClosedChecker") // The block owns its arena until it is freed.
    private @Nullable Block obtain(long bytes) {
        if (earlyBlocks == EARLY_BLOCKS || bytes > LARGEST_EARLY_BLOCK) {
            long start = CLibrary.allocate(bytes + ALIGNMENT);
            return start == 0 ? null : new Block(start, bytes, null);
        }
        earlyBlocks++;
        Arena arena = Arena.ofShared();
        try {
            return new Block(arena.allocate(bytes + ALIGNMENT).address(), bytes, arena);
        } catch (OutOfMemoryError _) {
            return null;
        }
    }

    private record Block(long start, long bytes, @Nullable Arena arena) {}
}
