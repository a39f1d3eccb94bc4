package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.gleba.interop.backend.DriverContext;
import org.jspecify.annotations.Nullable;

/**
 * Orders a context's work across its queues, so that a script gives the result of running it line by line. Every
 * operation takes a tick; a queue waits for another only where they touch the same bytes and one of them writes.
 */
final class Timeline {
    /** Some drivers queue without limit, so a script that never waits is held within two of these of its device. */
    private static final int OPERATIONS_PER_CHECKPOINT = 2048;

    private final DriverContext driver;
    private final Waiter waiter;
    private final Set<Queue> queues = new LinkedHashSet<>();
    private final Follower follower = new Follower();
    private @Nullable Queue side;
    private long now;
    private long abandonedAt = -1;

    /** Makes a queue follow the work that it is shown. There is only one, so that ordering allocates nothing. */
    private final class Follower implements Touches.Visitor<Queue> {
        private Queue queue = new Queue(0);

        @Override
        public void visit(Queue other, long tick) {
            follow(queue, other, tick);
        }
    }

    Timeline(DriverContext driver, Waiter waiter) {
        this.driver = driver;
        this.waiter = waiter;
    }

    Queue open() {
        Queue queue = new Queue(driver.createStream());
        queues.add(queue);
        return queue;
    }

    /** A queue of the runtime's own, for copies that need not wait for any other work. */
    Queue side() {
        if (side == null) {
            side = open();
        }
        return side;
    }

    Queue openOrSide(@Nullable Queue queue) {
        return queue != null && queues.contains(queue) ? queue : side();
    }

    /** Starts an operation on the queue. */
    void tick(Queue queue) {
        queue.issued = ++now;
    }

    /** Passes over so many ticks, which stand for a graph's steps, and gives the first. */
    long reserve(int count) {
        now += count;
        return now - count + 1;
    }

    long now() {
        return now;
    }

    /** The operation that was last started on the queue reads the whole block. */
    void read(Queue queue, Block block) {
        block.prepare();
        awaitAccess(queue, block, Span.ALL, false);
        block.note(queue, Span.ALL, false);
    }

    void write(Queue queue, Block block) {
        block.prepare();
        orderWrite(queue, block);
    }

    /** As {@link #write}, for the operations by which a block is prepared. */
    void orderWrite(Queue queue, Block block) {
        awaitAccess(queue, block, Span.ALL, true);
        block.note(queue, Span.ALL, true);
    }

    /** Makes the queue wait for the work that an access to these bytes must follow. */
    void awaitAccess(Queue queue, Block block, Span span, boolean written) {
        if (block.onlyUser != queue) {
            follower.queue = queue;
            block.history.visitConflicts(span, written, queue, follower);
        }
    }

    /** The queue on which a host read of the bytes waits for the least. */
    Queue queueForReading(Block block, Span span) {
        Touches<Queue> writes = block.history.writes;
        Queue writer = null;
        long latest = 0;
        for (int i = 0; i < writes.size(); i++) {
            long tick = writes.tick(i);
            if (tick > latest
                    && writes.owner(i).completed < tick
                    && writes.span(i).overlaps(span)) {
                writer = writes.owner(i);
                latest = tick;
            }
        }
        if (writer == null) {
            return side();
        }
        Marker point = writer.pointAfter(latest);
        return point != null && point.tick() < writer.issued ? side() : writer;
    }

    /** Makes the queue wait for the other's work up to the tick. */
    void follow(Queue queue, Queue other, long tick) {
        if (queue.isBehind(other, tick)) {
            return;
        }
        other.unawaitedSteps = 0;
        Marker point = other.pointAfter(tick);
        if (point != null) {
            waitFor(queue, point);
        } else if (other.hasPoints()) {
            waitFor(queue, keepPoint(other));
        } else {
            // Recording only now waits for more than is needed, but spares every launch an event.
            Marker marker = mark(other, false);
            try {
                waitFor(queue, marker);
            } finally {
                marker.release();
            }
        }
    }

    void follow(Queue queue, Marker marker) {
        if (!queue.isBehind(marker.queue(), marker.tick())) {
            waitFor(queue, marker);
        }
    }

    void waitFor(Queue queue, Marker marker) {
        driver.streamWait(queue.handle, marker.event());
        if (queues.contains(marker.queue())) {
            queue.noteAwaited(marker.queue(), marker.tick());
        }
    }

    /** A marker after the queue's work so far, which the queue keeps for others to wait for. */
    Marker keepPoint(Queue queue) {
        Marker point = queue.pointAfter(queue.issued);
        if (point == null) {
            point = mark(queue, false);
            queue.keep(point);
        }
        return point;
    }

    Marker mark(Queue queue, boolean timed) {
        return new Marker(driver, queue, timed);
    }

    /** Counts an operation, and now and then gives an earlier point that the caller must wait for and release. */
    @Nullable
    Marker checkpoint(Queue queue) {
        if (++queue.sinceCheckpoint < OPERATIONS_PER_CHECKPOINT) {
            return null;
        }
        Marker earlier = queue.checkpoint;
        queue.checkpoint = mark(queue, false);
        queue.sinceCheckpoint = 0;
        return earlier;
    }

    List<Queue> busy() {
        List<Queue> busy = new ArrayList<>();
        for (Queue queue : queues) {
            if (!queue.isIdle()) {
                busy.add(queue);
            }
        }
        return busy;
    }

    /** Nobody wants the results of the work so far. */
    void abandon() {
        abandonedAt = now;
    }

    /** Whether nothing has been queued since {@link #abandon}. */
    boolean isAbandoned() {
        return abandonedAt == now;
    }

    /** Waits for every queue while keeping the context's lock, so that nothing changes meanwhile. */
    void finish() {
        for (Queue queue : queues) {
            finish(queue);
        }
    }

    /** As {@link #finish()}, for the queues whose work on the block may be unfinished. */
    void finish(Block block) {
        block.history.visitConflicts(Span.ALL, true, null, this::finishUpTo);
    }

    void finishWrites(Block block) {
        block.history.visitConflicts(Span.ALL, false, null, this::finishUpTo);
    }

    void finishUpTo(@Nullable Queue queue, long tick) {
        if (queue != null && queue.completed < tick) {
            finish(queue);
        }
    }

    void finish(Queue queue) {
        if (!queue.isIdle()) {
            Marker marker = mark(queue, false);
            try {
                waiter.await(marker.event());
                marker.happened();
            } finally {
                marker.release();
            }
        }
    }

    void close(Queue queue) {
        finish(queue);
        if (queue.checkpoint != null) {
            queue.checkpoint.release();
        }
        queue.dropProbe();
        queue.dropPoints();
        queues.remove(queue);
        for (Queue other : queues) {
            other.awaited.remove(queue);
        }
        queue.awaited.clear();
        driver.destroyStream(queue.created);
    }

    void close() {
        for (Queue queue : List.copyOf(queues)) {
            close(queue);
        }
    }
}
