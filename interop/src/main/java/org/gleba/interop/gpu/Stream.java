package org.gleba.interop.gpu;

import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** A line of work on a device. Streams run side by side, except where they touch the same buffer. */
public final class Stream implements AutoCloseable {
    final Queue queue;

    /** Chooses each operation's queue, where this stands in for a stream in a concurrent block. */
    final @Nullable Spread spread;

    private final @Nullable Stream original;
    private final DeviceContext context;
    /** Null for the default stream, which lives as long as its context. */
    private final Reclaimer.@Nullable Ticket ticket;

    private volatile boolean closed;

    Stream(DeviceContext context, Queue queue, boolean closeable) {
        this.context = context;
        this.queue = queue;
        spread = null;
        original = null;
        ticket = closeable ? context.reclaimer.track(this, closing(context, queue)) : null;
    }

    Stream(Stream original, Spread spread) {
        this.original = original;
        this.spread = spread;
        context = original.context;
        queue = original.queue;
        ticket = null;
    }

    private static Runnable closing(DeviceContext context, Queue queue) {
        return () -> {
            context.lanes.gather(queue);
            context.timeline.close(queue);
        };
    }

    public DeviceContext context() {
        return context;
    }

    public boolean isClosed() {
        return closed || context.isClosed() || (original != null && original.closed);
    }

    public void requireOpen() {
        if (isClosed()) {
            throw Errors.closed("the stream");
        }
    }

    void requireUsableIn(DeviceContext user) {
        requireOpen();
        if (context != user) {
            throw Errors.foreign("the stream", context, user);
        }
    }

    /** Waits for the work queued so far, then raises the first fault in it. */
    public void sync() {
        try (Event now = record(false)) {
            now.sync();
        }
    }

    public boolean isDone() {
        enter();
        try {
            if (queue.isIdle()) {
                return true;
            }
            // A new event is never done at once, so a loop that polls must keep asking about the same one.
            if (queue.probe == null || queue.probe.tick() < queue.issued) {
                queue.dropProbe();
                queue.probe = context.timeline.mark(queue, false);
            }
            return queue.probe.poll();
        } finally {
            context.exit();
        }
    }

    public Event record() {
        return record(true);
    }

    private Event record(boolean timed) {
        enter();
        try {
            context.reclaimer.drain();
            return new Event(context, context.timeline.mark(queue, timed), queue.suspects);
        } finally {
            context.exit();
        }
    }

    /** Makes later work on this stream wait for the event. */
    public void waitFor(Event event) {
        enter();
        try {
            Marker marker = event.markerIn(context);
            context.timeline.tick(queue);
            context.timeline.waitFor(queue, marker);
            queue.suspects |= event.suspects();
            if (marker.isForeign()) {
                context.sharing.awaitedOtherProcess(queue);
            }
        } finally {
            context.exit();
        }
    }

    /** For what concerns all of its work, which includes what a concurrent block has spread. */
    private void enter() {
        requireOpen();
        context.enter();
        try {
            requireOpen();
            context.lanes.gather(queue);
        } catch (GlebaError failure) {
            context.exit();
            throw failure;
        }
    }

    /** Waits for its work. The default stream stays open. */
    @Override
    public void close() {
        if (ticket != null && context.enterIfOpen()) {
            try {
                closed = true;
                ticket.release();
            } finally {
                context.exit();
            }
        }
    }
}
