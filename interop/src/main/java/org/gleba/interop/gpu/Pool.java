package org.gleba.interop.gpu;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** Keeps released blocks for the next buffer of their size, since a driver's allocator is slow and may synchronise. */
final class Pool {
    private static final long SMALLEST = 512;
    private static final long SPREAD = 0x9E3779B97F4A7C15L;
    private static final long PAGE = 2L << 20;
    /** Idle blocks, and buffers that only a collection would find, may each take this fraction of the device. */
    private static final int SLACK_DIVISOR = 8;

    private final Device device;
    private final DriverContext driver;
    private final Timeline timeline;
    private final Reuse reuse;
    private final Reclaimer reclaimer;
    private final Map<Long, Deque<Block>> idle = new HashMap<>();
    /** Never used again: another process may still write them. */
    private final List<Block> retired = new ArrayList<>();

    private final long slack;
    private final long largest;
    private @Nullable Deque<Block> lastShelf;
    private long lastKey;
    private long used;
    private long reserved;
    private long idleBytes;
    private long collectAt;

    Pool(Device device, DriverContext driver, Timeline timeline, Reuse reuse, Reclaimer reclaimer) {
        this.device = device;
        this.driver = driver;
        this.timeline = timeline;
        this.reuse = reuse;
        this.reclaimer = reclaimer;
        slack = device.info().memory() / SLACK_DIVISOR;
        largest = device.info().maxAllocation();
        collectAt = slack;
    }

    long used() {
        return used;
    }

    /** How many bytes only a collection may be able to find. */
    long slack() {
        return slack;
    }

    long reserved() {
        return reserved;
    }

    void requireRoomFor(long bytes) {
        if (bytes > largest) {
            throw new GlebaError(
                    ErrorKind.MEMORY,
                    "out of memory: " + device.id() + " cannot hold a buffer of " + Sizes.describe(bytes),
                    "its largest buffer is " + Sizes.describe(largest));
        }
    }

    /** The block has room for {@code extra} bytes more, which do not count as used. */
    Block take(long bytes, long extra, MemoryKind kind) {
        requireRoomFor(bytes);
        requireRoomFor(bytes + extra);
        long size = blockSize(bytes + extra);
        reclaimer.drain();
        Deque<Block> shelf = shelf(size, kind);
        if (shelf.isEmpty()) {
            collectIfDue();
        }
        Block block = reuse.matters() ? reuse.take(shelf, idleBytes + size <= slack / 2) : shelf.pollLast();
        if (block == null) {
            block = allocate(size, () -> new Block(driver.allocate(size, kind), size, kind));
        } else {
            idleBytes -= size;
        }
        used += bytes;
        return block;
    }

    long blockSize(long bytes) {
        return Math.min(sizeClass(bytes), largest);
    }

    /** Makes room for something that the driver allocates in a way of its own, and counts it. It is never kept. */
    <T> T takeOutside(long bytes, Supplier<T> allocation) {
        requireRoomFor(bytes);
        reclaimer.drain();
        collectIfDue();
        T made = allocate(bytes, allocation);
        used += bytes;
        return made;
    }

    void giveOutside(long bytes) {
        used -= bytes;
        reserved -= bytes;
    }

    /** So many more of the bytes that were taken are a script's; fewer where the runtime keeps them for itself. */
    void recount(long bytes) {
        used += bytes;
    }

    private void collectIfDue() {
        if (reserved - idleBytes > collectAt) {
            reclaimer.collect();
            long live = reserved - idleBytes;
            collectAt = live + Math.max(live, slack);
        }
    }

    void give(Block block, long bytes) {
        if (reclaimer.exchange != null && reclaimer.exchange.lent.withholds(block, bytes)) {
            return;
        }
        used -= bytes;
        block.unsent = null;
        if (block.shared) {
            retired.add(block);
        } else if (block.registration != null && block.registration.takeOver()) {
            reserved -= block.bytes;
        } else {
            block.registration = null;
            block.beforeUse = null;
            idleBytes += block.bytes;
            shelf(block.bytes, block.kind).addLast(block);
        }
    }

    /** Frees the released blocks that other processes may have, and gives them. */
    List<Block> freeRetired() {
        List<Block> freed = List.copyOf(retired);
        for (Block block : freed) {
            timeline.finish(block);
        }
        retired.clear();
        for (Block block : freed) {
            reserved -= block.bytes;
            driver.free(block.handle, block.kind);
        }
        return freed;
    }

    void trim() {
        if (idleBytes > 0) {
            timeline.finish();
        }
        for (Deque<Block> shelf : idle.values()) {
            for (Block block = shelf.pollLast(); block != null; block = shelf.pollLast()) {
                idleBytes -= block.bytes;
                reserved -= block.bytes;
                driver.free(block.handle, block.kind);
            }
        }
        idle.clear();
        lastShelf = null;
    }

    private <T> T allocate(long size, Supplier<T> allocation) {
        if (idleBytes > slack) {
            trim();
        }
        T made;
        try {
            made = allocation.get();
        } catch (GlebaError failure) {
            if (failure.kind() != ErrorKind.MEMORY) {
                throw failure;
            }
            made = allocateAfterTrimming(size, allocation);
        }
        reserved += size;
        return made;
    }

    private <T> T allocateAfterTrimming(long size, Supplier<T> allocation) {
        reclaimer.collect();
        trim();
        try {
            return allocation.get();
        } catch (GlebaError failure) {
            if (failure.kind() != ErrorKind.MEMORY) {
                throw failure;
            }
            throw new GlebaError(
                    ErrorKind.MEMORY,
                    "out of memory: " + device.id() + " has no room for " + Sizes.describe(size) + " more",
                    "this context's buffers hold " + Sizes.describe(used) + " of the device's "
                            + Sizes.describe(device.info().memory()) + "; close those that are no longer needed");
        }
    }

    private Deque<Block> shelf(long size, MemoryKind kind) {
        long key = size * Byte.SIZE + kind.ordinal();
        if (lastShelf == null || key != lastKey) {
            // Sizes have many trailing zeros, which an odd factor spreads over the table.
            lastShelf = idle.computeIfAbsent(key * SPREAD, _ -> new ArrayDeque<>());
            lastKey = key;
        }
        return lastShelf;
    }

    /** Wastes at most an eighth, and never more than a page. */
    private static long sizeClass(long bytes) {
        long step = Math.clamp(Long.highestOneBit(bytes) / 8, SMALLEST, PAGE);
        return (bytes + step - 1) & -step;
    }
}
