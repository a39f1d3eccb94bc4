package org.gleba.interop.gpu;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.backend.MemoryKind;
import org.jspecify.annotations.Nullable;

/**
 * The memory that was made and released while a graph was recorded. Every replay uses it again, so only later buffers
 * of that recording may have it. The context's lock guards it.
 */
final class Temporaries {
    private final DeviceContext context;
    private final Map<Shelf, Deque<Spare>> spare = new HashMap<>();
    private final List<Runnable> releases = new ArrayList<>();
    private boolean recording = true;
    /** Its graph, and the graphs in whose recording that was replayed. */
    private int holds = 1;

    private record Shelf(long size, MemoryKind kind) {}

    /** The pool still counts {@code bytes} of the block as used. */
    private record Spare(Block block, long bytes) {}

    Temporaries(DeviceContext context) {
        this.context = context;
    }

    /** A block that an earlier buffer of the recording is done with, if one suits. */
    @Nullable
    Block reuse(long bytes, MemoryKind kind) {
        Deque<Spare> shelf = spare.get(shelfFor(bytes, kind));
        Spare found = shelf == null ? null : shelf.pollLast();
        if (found == null) {
            return null;
        }
        context.pool.recount(bytes - found.bytes());
        return found.block();
    }

    /** Guard zones are painted once, so under checks a block's buffers must all end at the same byte. */
    private Shelf shelfFor(long bytes, MemoryKind kind) {
        return new Shelf(context.settings.check() ? bytes : context.pool.blockSize(bytes), kind);
    }

    /** In place of {@link Pool#give}. */
    void give(Block block, long bytes) {
        if (recording && !block.shared && block.registration == null) {
            spare.computeIfAbsent(shelfFor(bytes, block.kind), _ -> new ArrayDeque<>())
                    .addLast(new Spare(block, bytes));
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
        for (Deque<Spare> shelf : spare.values()) {
            shelf.forEach(each -> context.pool.give(each.block(), each.bytes()));
        }
        spare.clear();
        releases.forEach(Runnable::run);
        releases.clear();
    }
}
