package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.util.concurrent.atomic.AtomicInteger;
import org.gleba.interop.gpu.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * Counts the variables and unfinished expressions that hold some device memory, so that the last can give it back.
 *
 * <p>An expression's value comes with one hold, which a variable takes over. Only code that is sure to keep nothing
 * drops a hold, so whatever reaches a list, a host or any other code that does not count is left to the collector. A
 * value that comes back from such a place has no hold of its own, and must {@link #escape}. Only the thread that made
 * the lease counts: a touch by any other is an escape too.
 */
public final class Lease {
    private static final int COUNTED = 0;
    private static final int ESCAPED = 1;
    private static final int RELEASED = 2;

    private final Thread thread = Thread.currentThread();
    private final AtomicInteger state = new AtomicInteger(COUNTED);
    private final Buffer memory;
    private long holds;

    /** Nothing holds it yet. */
    public Lease(Buffer memory) {
        this.memory = memory;
    }

    /** Adds a hold to a value that is new or held. False if another thread has just released it. */
    public static boolean hold(Object value) {
        return !(value instanceof Leased leased) || leased.lease == null || leased.lease.add();
    }

    /** As {@link #hold}, for a value that Java code passes, and may be the only one to have. */
    public static void share(@Nullable Object value) {
        if (value instanceof Leased leased && leased.lease != null) {
            if (leased.lease.holds == 0) {
                leased.lease.abandon();
            }
            leased.lease.add();
        }
    }

    public static void drop(@Nullable Object value) {
        if (value instanceof Leased leased && leased.lease != null) {
            leased.lease.remove(true);
        }
    }

    @TruffleBoundary
    public static void dropAll(Object[] values) {
        for (Object value : values) {
            drop(value);
        }
    }

    /** Takes the hold off a function's result without releasing it, for Java code that hands it straight on. */
    public static Object handOn(Object value) {
        if (value instanceof Leased leased && leased.lease != null) {
            leased.lease.remove(false);
        }
        return value;
    }

    /** Leaves the value to the collector, and gives it. */
    public static Object escape(Object value) {
        if (value instanceof Leased leased && leased.lease != null) {
            leased.lease.abandon();
        } else if (value instanceof BoundMethod method) {
            escape(method);
        }
        return value;
    }

    @TruffleBoundary
    private static void escape(BoundMethod method) {
        escape(method.self());
    }

    @TruffleBoundary
    private boolean add() {
        if (thread != Thread.currentThread()) {
            return abandon();
        }
        holds++;
        return true;
    }

    @TruffleBoundary
    private void remove(boolean releasing) {
        if (thread != Thread.currentThread()) {
            abandon();
        } else if (--holds == 0 && releasing && state.compareAndSet(COUNTED, RELEASED)) {
            memory.letGo();
        }
    }

    @TruffleBoundary
    private boolean abandon() {
        return state.get() == ESCAPED || state.compareAndExchange(COUNTED, ESCAPED) != RELEASED;
    }
}
