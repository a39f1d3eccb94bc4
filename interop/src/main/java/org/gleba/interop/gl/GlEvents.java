package org.gleba.interop.gl;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.gl.bindings.GlObjects;

/** Events, as fences in a context's one queue. Their handles rise, so one number says which have happened. */
final class GlEvents {
    private static final String FINISH = "finish the device's work";
    /** The context's thread waits no longer than this at a time, since others may have work for it. */
    private static final long PATIENCE_NANOS = 1_000_000;

    private final GlSession session;
    private final AtomicBoolean asking = new AtomicBoolean();
    private volatile long happened;
    private long recorded;

    // Only the session's work uses these.
    private final NavigableMap<Long, Long> fences = new TreeMap<>();
    private final Map<Long, Integer> timers = new HashMap<>();

    GlEvents(GlSession session) {
        this.session = session;
    }

    long record(boolean timed) {
        long event = ++recorded;
        session.post("record an event", () -> {
            if (timed) {
                int timer = session.out(name -> GlObjects.glCreateQueries(GlObjects.GL_TIMESTAMP, 1, name));
                GlObjects.glQueryCounter(timer, GlObjects.GL_TIMESTAMP);
                timers.put(event, timer);
            }
            fences.put(event, GlObjects.glFenceSync(GlObjects.GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
            Gl.glFlush();
            advance(0);
        });
        return event;
    }

    /** Passes the fences that are done, having waited up to that long for the first. */
    private void advance(long nanos) {
        long patience = nanos;
        while (!fences.isEmpty()) {
            long fence = fences.firstEntry().getValue();
            if (GlObjects.glClientWaitSync(fence, 0, patience) == GlObjects.GL_TIMEOUT_EXPIRED) {
                return;
            }
            GlObjects.glDeleteSync(fence);
            happened = fences.pollFirstEntry().getKey();
            patience = 0;
        }
    }

    boolean hasHappened(long event) {
        if (event > happened && !session.isBusy()) {
            session.run(FINISH, () -> advance(0));
        }
        return !wouldBlock(event);
    }

    /** Does not wait for the answer, since the context's thread may be running a long kernel itself. */
    boolean wouldBlock(long event) {
        if (event > happened && asking.compareAndSet(false, true)) {
            try {
                session.post(FINISH, () -> {
                    asking.set(false);
                    advance(0);
                });
            } catch (GlebaError refused) {
                asking.set(false);
                throw refused;
            }
        }
        return event > happened;
    }

    void await(long event) {
        while (event > happened) {
            session.run(FINISH, () -> advance(event > happened ? PATIENCE_NANOS : 0));
        }
        session.raisePosted();
    }

    double elapsed(long start, long end) {
        return session.call("read a timer", () -> (nanoseconds(end) - nanoseconds(start)) / 1e9);
    }

    private long nanoseconds(long event) {
        int timer = Objects.requireNonNull(timers.get(event));
        GlObjects.glGetQueryObjectui64v(
                timer, GlObjects.GL_QUERY_RESULT, session.slots().address(0));
        return session.slots().get(0);
    }

    /** Its fence stays until it has been passed. */
    void destroy(long event) {
        session.release(() -> {
            Integer timer = timers.remove(event);
            if (timer != null) {
                GlObjects.glDeleteQueries(1, session.in(timer));
            }
        });
    }

    void close() {
        session.release(() -> fences.values().forEach(GlObjects::glDeleteSync));
    }
}
