package org.gleba.interop.gpu;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A driver's stream, and how far it is known to have come. Times are {@link Timeline} ticks. */
final class Queue {
    private static final int MOST_POINTS = 64;

    /** The stream that was made for it. */
    final long created;
    /** That one, until an {@link Exchange} moves its work to a stream that other libraries use too. */
    long handle;
    /** For each other queue, the last of its work that this one has been told to wait for. */
    final Map<Queue, Long> awaited = new HashMap<>();

    long issued;
    long completed;
    /** The fault slots that work on this queue may have filled. */
    long suspects;

    int sinceCheckpoint;

    @Nullable
    Marker checkpoint;

    /** The event by which a script last asked whether the queue is done. */
    @Nullable
    Marker probe;

    /** How many operations a {@link Spread} has marked here since another queue last needed one. */
    int unawaitedSteps;

    /** What {@link #issued} was when it was last told to wait. */
    long waitedAt;

    /** Markers that were set in case another queue must wait for just that much. The oldest comes first. */
    private final Deque<Marker> points = new ArrayDeque<>();

    Queue(long handle) {
        this.handle = handle;
        created = handle;
    }

    void dropProbe() {
        if (probe != null) {
            probe.release();
            probe = null;
        }
    }

    boolean isIdle() {
        return completed >= issued;
    }

    /** Asks the driver, if that takes no new marker. */
    boolean provesIdle() {
        Marker last = points.peekLast();
        return isIdle() || (last != null && last.tick() == issued && last.poll());
    }

    /** Whether work that is queued here from now on comes after the other's, up to the tick. */
    boolean isBehind(Queue other, long tick) {
        return other == this || other.completed >= tick || awaited.getOrDefault(other, 0L) >= tick;
    }

    void noteAwaited(Queue other, long tick) {
        waitedAt = issued;
        if (other != this && other.completed < tick) {
            awaited.merge(other, tick, Math::max);
        }
    }

    /** Its work up to the tick has finished, and so has what that waited for. */
    void reached(long tick) {
        completed = Math.max(completed, tick);
        if (tick > waitedAt && !awaited.isEmpty()) {
            awaited.forEach((other, until) -> other.completed = Math.max(other.completed, until));
            awaited.clear();
        }
    }

    /** The earliest kept marker that comes after the work up to the tick. */
    @Nullable
    Marker pointAfter(long tick) {
        Marker last = points.peekLast();
        if (last == null || last.tick() <= tick) {
            return last != null && last.tick() == tick ? last : null;
        }
        for (Marker point : points) {
            if (point.tick() >= tick) {
                return point;
            }
        }
        return last;
    }

    void keep(Marker point) {
        while (!points.isEmpty()
                && (points.size() >= MOST_POINTS || points.getFirst().tick() <= completed)) {
            points.removeFirst().release();
        }
        points.addLast(point);
    }

    boolean hasPoints() {
        return !points.isEmpty();
    }

    void dropPoints() {
        while (!points.isEmpty()) {
            points.removeFirst().release();
        }
    }
}
