package org.gleba.interop.gpu;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** A point in a stream. */
public final class Event implements AutoCloseable {
    private final DeviceContext context;
    private final Marker marker;
    private final long suspects;
    private final Reclaimer.Ticket ticket;
    private Reclaimer.@Nullable Ticket exportTicket;
    private @Nullable String handle;
    private volatile boolean closed;

    Event(DeviceContext context, Marker marker, long suspects) {
        this.context = context;
        this.marker = marker;
        this.suspects = suspects;
        ticket = context.reclaimer.track(this, marker::release);
    }

    public boolean isClosed() {
        return closed || context.isClosed();
    }

    long suspects() {
        return suspects;
    }

    Marker markerIn(DeviceContext user) {
        if (isClosed()) {
            throw Errors.closed("the event");
        }
        if (context != user) {
            throw Errors.foreign("the event", context, user);
        }
        return marker;
    }

    public boolean isDone() {
        context.enter();
        try {
            return markerIn(context).poll();
        } finally {
            context.exit();
        }
    }

    /** Waits for the event, then raises the first fault in the work before it. */
    public void sync() {
        context.refuseInGraph("wait for the device");
        context.enter();
        try {
            context.await(markerIn(context).hold());
            context.faults.raise(suspects, marker.tick());
        } finally {
            context.exit();
        }
    }

    /** The seconds from this event to {@code end}, for which it waits. */
    public double secondsUntil(Event end) {
        context.refuseInGraph("wait for the device");
        context.enter();
        try {
            if (markerIn(context).isForeign() || end.markerIn(context).isForeign()) {
                throw new GlebaError(ErrorKind.VALUE, "an event of another process has no time");
            }
            context.await(end.markerIn(context).hold());
            context.await(markerIn(context).hold());
            return context.driver.elapsed(
                    markerIn(context).event(), end.markerIn(context).event());
        } finally {
            context.exit();
        }
    }

    /** The text by which another process opens this event. */
    public String share() {
        context.enter();
        try {
            Marker own = markerIn(context);
            if (handle == null) {
                Sharing sharing = context.sharing;
                Sharing.Exported exported = sharing.export(own);
                exportTicket = context.reclaimer.track(this, () -> sharing.retire(exported.event()));
                handle = exported.text();
            }
            return handle;
        } finally {
            context.exit();
        }
    }

    @Override
    public void close() {
        if (context.enterIfOpen()) {
            try {
                closed = true;
                ticket.release();
                if (exportTicket != null) {
                    exportTicket.release();
                }
            } finally {
                context.exit();
            }
        }
    }
}
