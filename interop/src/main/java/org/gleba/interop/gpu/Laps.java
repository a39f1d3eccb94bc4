package org.gleba.interop.gpu;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.WeakHashMap;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** The events of one context that a {@link Stopwatch} has yet to read. There are never many. */
final class Laps {
    /** Asking about each event as soon as it is recorded would only slow the launches. */
    private static final int HARVEST_EVERY = 64;
    /** The host is held within this many operations of the device. */
    private static final int MOST_PENDING = 4096;
    /** CUDA's differences are floats, so they are taken from an event that is no further back than this. */
    private static final long LONGEST_BASELINE_NANOS = 100_000_000;

    private final DeviceContext context;
    private final int number;
    private final Reclaimer.Ticket ticket;
    private final Deque<Lap> pending = new ArrayDeque<>();
    private final Map<Queue, Stopwatch.Lane> lanes = new WeakHashMap<>();
    private int streams;
    private int sinceHarvest;
    private Marker base;
    private long baseNanos;
    private boolean baseHappened;
    private @Nullable Lap running;
    private boolean closed;

    private static final class Lap {
        final Stopwatch.Account account;
        final Stopwatch.Lane lane;
        final long bytes;
        final Marker start;

        /** Null if the driver refused the operation. */
        @Nullable
        Marker end;

        Lap(Stopwatch.Account account, Stopwatch.Lane lane, long bytes, Marker start) {
            this.account = account;
            this.lane = lane;
            this.bytes = bytes;
            this.start = start;
        }

        Marker last() {
            return end == null ? start : end;
        }
    }

    Laps(DeviceContext context, int number, long hostStart) {
        this.context = context;
        this.number = number;
        // An event on a queue with no backlog ties the device's clock to the host's.
        base = context.timeline.mark(context.timeline.side(), true);
        baseNanos = System.nanoTime() - hostStart;
        lanes.put(context.defaultStream().queue, lane(0));
        // A context that closes has finished its work, which still counts.
        ticket = context.reclaimer.track(context, this::close);
    }

    private Stopwatch.Lane lane(int stream) {
        return new Stopwatch.Lane(context.device().id(), number, stream);
    }

    void begin(Queue queue, Stopwatch.Account account, long bytes) {
        if (!closed) {
            Stopwatch.Lane lane = lanes.computeIfAbsent(queue, _ -> lane(++streams));
            running = new Lap(account, lane, bytes, context.timeline.mark(queue, true));
            pending.add(running);
        }
    }

    void end(Queue queue) {
        if (running != null) {
            running.end = context.timeline.mark(queue, true);
            running = null;
        }
    }

    /** Now and then reads the events that have happened, and frees them. */
    void harvest() {
        if (++sinceHarvest < HARVEST_EVERY) {
            return;
        }
        sinceHarvest = 0;
        while (!pending.isEmpty() && (pending.size() > MOST_PENDING || isFirstDone())) {
            readFirst();
        }
    }

    private boolean isFirstDone() {
        Marker last = pending.getFirst().last();
        return last.queue().completed >= last.tick() || context.driver.hasHappened(last.event());
    }

    private void readFirst() {
        Lap lap = pending.getFirst();
        context.waiter.await(lap.last().event());
        if (lap.end != null) {
            long start = nanosOf(lap.start);
            lap.account.add(lap.lane, start, Math.max(0, between(lap.start, lap.end)), lap.bytes);
        }
        dropFirst();
    }

    private long nanosOf(Marker marker) {
        if (!baseHappened) {
            context.waiter.await(base.event());
            baseHappened = true;
        }
        long sinceBase = between(base, marker);
        long nanos = baseNanos + sinceBase;
        if (sinceBase > LONGEST_BASELINE_NANOS) {
            base.release();
            base = marker.hold();
            baseNanos = nanos;
        }
        return nanos;
    }

    private long between(Marker from, Marker to) {
        return Math.round(context.driver.elapsed(from.event(), to.event()) * 1e9);
    }

    private void dropFirst() {
        Lap lap = pending.removeFirst();
        lap.start.release();
        if (lap.end != null) {
            lap.end.release();
        }
    }

    void finish() {
        if (context.enterIfOpen()) {
            try {
                while (!pending.isEmpty()) {
                    readFirst();
                }
            } finally {
                context.exit();
            }
        }
    }

    void abandon() {
        if (context.enterIfOpen()) {
            try {
                ticket.release();
            } finally {
                context.exit();
            }
        }
    }

    private void close() {
        closed = true;
        running = null;
        try {
            while (!pending.isEmpty() && isFirstDone()) {
                readFirst();
            }
        } catch (GlebaError _) {
            // A device that has failed has no more times to give, and says so to its next user.
        } finally {
            while (!pending.isEmpty()) {
                dropFirst();
            }
            base.release();
        }
    }
}
