package org.gleba.interop.gpu;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gleba.interop.backend.MemoryKind;
import org.jspecify.annotations.Nullable;

/**
 * The memory that was made and released while a graph was recorded. Every replay uses it again, so only later buffers
 * of that recording may have it. The context's lock guards it.
 */
final class Temporaries {
    /** To keep branches apart, so many blocks of one size may lie idle, if they come to no more than so many bytes. */
    private static final int MOST_IDLE = 6;

    private static final long MOST_IDLE_BYTES = 128L << 20;

    private final DeviceContext context;
    private final Map<Shelf, Deque<Block>> spare = new HashMap<>();
    /** How many bytes of each spare block the pool still counts as used. */
    private final Map<Block, Long> counted = new HashMap<>();

    private final List<Runnable> releases = new ArrayList<>();
    private boolean recording = true;
    /** Its graph, and the graphs in whose recording that was replayed. */
    private int holds = 1;

    private record Shelf(long size, MemoryKind kind) {}

    Temporaries(DeviceContext context) {
        this.context = context;
    }

    /** A block that an earlier buffer of the recording is done with, if one suits. */
    @Nullable
    Block reuse(long bytes, MemoryKind kind) {
        Deque<Block> shelf = spare.get(shelfFor(bytes, kind));
        if (shelf == null) {
            return null;
        }
        boolean mayGrow = shelf.size() < Math.min(MOST_IDLE, MOST_IDLE_BYTES / bytes);
        Block found = context.reuse.knowsInputs() && context.driver.graphs() != null
                ? context.reuse.take(shelf, mayGrow)
                : shelf.pollLast();
        if (found != null) {
            context.pool.recount(bytes - Objects.requireNonNull(counted.remove(found)));
        }
        return found;
    }

    /** Guard zones are painted once, so under checks a block's buffers must all end at the same byte. */
    private Shelf shelfFor(long bytes, MemoryKind kind) {
        return new Shelf(context.settings.check() ? bytes : context.pool.blockSize(bytes), kind);
    }

    /** In place of {@link Pool#give}. */
    void give(Block block, long bytes) {
        if (recording && !block.shared && block.registration == null) {
            spare.computeIfAbsent(shelfFor(bytes, block.kind), _ -> new ArrayDeque<>())
                    .addLast(block);
            counted.put(block, bytes);
        } else {
            postpone(() -> context.pool.give(block, bytes));
        }
    }

    /** What is released after the recording is not a temporary, and goes at once. */
    void postpone(Runnable release) {
        if (recording) {
            releases.add(release);
        } else {
            release.run();
        }
    }

    void endRecording() {
        recording = false;
    }

    void hold() {
        holds++;
    }

    void release() {
        if (--holds > 0) {
            return;
        }
        recording = false;
        counted.forEach(context.pool::give);
        counted.clear();
        spare.clear();
        releases.forEach(Runnable::run);
        releases.clear();
    }
}
