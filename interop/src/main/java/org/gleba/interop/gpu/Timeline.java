package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.backend.DriverContext;
import org.jspecify.annotations.Nullable;

/**
 * Orders a context's work across its queues, so that a script gives the result of running it line by line. Every
 * operation takes a tick; a queue waits for another only where they touch the same block and one of them writes.
 */
final class Timeline {
    /** Some drivers queue without limit, so a script that never waits is held within two of these of its device. */
    private static final int OPERATIONS_PER_CHECKPOINT = 2048;

    private final DriverContext driver;
    private final Waiter waiter;
    private final Set<Queue> queues = new LinkedHashSet<>();
    private @Nullable Queue side;
    private long now;
    private long abandonedAt = -1;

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

    /** The operation that was last started on the queue reads the block. */
    void read(Queue queue, Block block) {
        block.prepare();
        follow(queue, block.writer, block.writtenAt);
        block.noteRead(queue, queue.issued);
    }

    void write(Queue queue, Block block) {
        block.prepare();
        orderWrite(queue, block);
    }

    /** As {@link #write}, for the operations by which a block is prepared. */
    void orderWrite(Queue queue, Block block) {
        awaitAccess(queue, block, true);
        block.noteWrite(queue, queue.issued);
    }

    /** Makes the queue wait for the work that an access to the block must follow. */
    void awaitAccess(Queue queue, Block block, boolean written) {
        follow(queue, block.writer, block.writtenAt);
        if (!written) {
            return;
        }
        follow(queue, block.reader, block.readAt);
        if (block.earlierReaders != null) {
            for (Map.Entry<Queue, Long> read : block.earlierReaders.entrySet()) {
                follow(queue, read.getKey(), read.getValue());
            }
        }
    }

    /** The queue on which a host read of the block waits for the least. */
    Queue queueForReading(Block block) {
        Queue writer = block.writer;
        return writer != null && writer.completed < block.writtenAt ? writer : side();
    }

    private void follow(Queue queue, @Nullable Queue other, long tick) {
        if (other != null && other != queue && other.completed < tick && queue.awaited.getOrDefault(other, 0L) < tick) {
            // Recording only now waits for more than is needed, but spares every launch an event.
            Marker marker = mark(other, false);
            try {
                waitFor(queue, marker);
            } finally {
                marker.release();
            }
        }
    }

    void waitFor(Queue queue, Marker marker) {
        driver.streamWait(queue.handle, marker.event());
        if (queues.contains(marker.queue())) {
            queue.awaited.merge(marker.queue(), marker.tick(), Math::max);
        }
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
        finishUpTo(block.writer, block.writtenAt);
        finishUpTo(block.reader, block.readAt);
        if (block.earlierReaders != null) {
            block.earlierReaders.forEach(this::finishUpTo);
        }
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
        queues.remove(queue);
        for (Queue other : queues) {
            other.awaited.remove(queue);
        }
        queue.awaited.clear();
        driver.destroyStream(queue.handle);
    }

    void close() {
        for (Queue queue : List.copyOf(queues)) {
            close(queue);
        }
    }
}
