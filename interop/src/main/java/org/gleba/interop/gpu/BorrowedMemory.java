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
 * Buffers over other libraries' memory. They are all parts of one block in which an offset is an address, so two that
 * overlap are ordered like two views of one buffer. The context's lock guards it.
 */
final class BorrowedMemory {
    /** With more arrays than this waiting for their work to end, the host is held back. */
    private static final int MOST_ENDING = 256;

    private final DeviceContext context;
    private final Block addressSpace = new Block(0, Long.MAX_VALUE, MemoryKind.DEVICE);
    /** What nothing holds any more, until its work has ended. The oldest comes first. */
    private final Deque<Borrowing> ending = new ArrayDeque<>();
    /** How many lasting borrowings have each span. The same array again adds no bytes. */
    private final Map<Span, Integer> lasting = new HashMap<>();

    private long bytes;
    private long collectAt;
    private long endingBytes;

    /** One array, which is held by its buffer and by each library that this has been lent to. */
    final class Borrowing {
        /** The owner's stream follows the work on it up to this tick, so its release need not wait for that. */
        long followedUpTo;

        private final Block block;
        private final Span span;
        private final Runnable release;
        /** What is still to happen once nothing holds it. */
        private final List<Marker> awaited = new ArrayList<>();

        private int holds = 1;
        private boolean counted;

        private Borrowing(Block block, Span span, Runnable release) {
            this.block = block;
            this.span = span;
            this.release = release;
        }

        void hold() {
            holds++;
        }

        /** The last drop releases it at once if no work is left. Otherwise a later look does. */
        void drop() {
            if (--holds > 0) {
                return;
            }
            if (!context.driver.isHostMemory()) {
                block.history.visitConflicts(span, true, null, this::awaitUnfollowed);
            }
            if (awaited.isEmpty()) {
                end();
            } else {
                ending.add(this);
                endingBytes += size();
            }
        }

        private void awaitUnfollowed(Queue queue, long tick) {
            if (tick > followedUpTo && queue.completed < tick) {
                awaited.add(context.timeline.mark(queue, false));
            }
        }

        /** For an explicit close, which gives the memory back before it returns. */
        void finishNow() {
            if (!awaited.isEmpty()) {
                for (Marker marker : awaited) {
                    context.waiter.await(marker.event());
                    marker.happened();
                }
                ending.remove(this);
                endWaiting();
            }
        }

        private boolean isDone() {
            for (Marker marker : awaited) {
                if (!marker.poll()) {
                    return false;
                }
            }
            return true;
        }

        private void endWaiting() {
            endingBytes -= size();
            awaited.forEach(Marker::release);
            awaited.clear();
            end();
        }

        private long size() {
            return span.end() - span.first();
        }

        /** It may be left to the collector, so its bytes count towards a collection. */
        void keep() {
            if (holds > 0 && !counted) {
                counted = true;
                bytes += lasting.merge(span, 1, Integer::sum) == 1 ? size() : 0;
            }
        }

        private void end() {
            if (counted
                    && lasting.compute(span, (_, count) -> count == null || count == 1 ? null : count - 1) == null) {
                bytes -= size();
            }
            release.run();
        }
    }

    BorrowedMemory(DeviceContext context) {
        this.context = context;
        addressSpace.foreign = true;
        collectAt = context.pool.slack();
    }

    /** {@code own} is the lent block that the memory is part of, if any. If this throws, {@code release} never runs. */
    Buffer borrow(long address, ArrayLayout layout, MemoryKind kind, @Nullable Block own, Runnable release) {
        Block block = own != null ? own : addressSpace;
        long offset = address - block.handle;
        long start = offset - layout.before;
        Borrowing borrowing = new Borrowing(block, Span.of(start, start + layout.bytes), release);
        Allocation allocation = new Allocation(context, block, start, layout.bytes, kind, borrowing);
        allocation.readOnly = layout.readOnly;
        // A new slot for each would soon make every read of borrowed memory depend on every launch.
        allocation.ownSlot = Faults.SPARE_SLOT;
        return new Buffer(allocation, layout.dtype, layout.shape, layout.strides, offset, true);
    }

    /** Releases those whose work has ended. */
    void poll() {
        while (!ending.isEmpty() && ending.getFirst().isDone()) {
            ending.removeFirst().endWaiting();
        }
    }

    void finishAll() {
        while (!ending.isEmpty()) {
            finishOldest();
        }
    }

    private void finishOldest() {
        ending.getFirst().finishNow();
    }

    /** Only the collector finds a buffer that a host has dropped, and it knows nothing of these bytes. */
    void collectIfDue() {
        context.reclaimer.drain();
        while (ending.size() > MOST_ENDING || endingBytes > context.pool.slack() / 2) {
            finishOldest();
        }
        if (bytes > collectAt) {
            collect(false);
        }
        collectAt = Math.min(collectAt, bytes + Math.max(bytes, context.pool.slack()));
    }

    /** {@code anyway} is for the sake of other buffers. */
    void collect(boolean anyway) {
        if (anyway || !lasting.isEmpty()) {
            context.reclaimer.collect();
        }
        finishAll();
        collectAt = bytes + Math.max(bytes, context.pool.slack());
    }
}
