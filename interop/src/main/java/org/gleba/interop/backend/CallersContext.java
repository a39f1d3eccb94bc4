package org.gleba.interop.backend;

import org.jspecify.annotations.Nullable;

/**
 * Leaves a thread in the driver's context in which a host's call found it. Other libraries of the process take their
 * current device from that, and would fail in one of Gleba's own contexts. Like that context, this is process-wide.
 */
public final class CallersContext {
    private static final ThreadLocal<@Nullable Runnable> WAY_BACK = new ThreadLocal<>();

    private static volatile boolean kept;
    private static volatile boolean everLeft;

    private CallersContext() {}

    /** From now on, back ends say when they leave a thread's context. */
    public static void keep() {
        if (!kept) {
            kept = true;
        }
    }

    public static boolean isKept() {
        return kept;
    }

    /** This thread is about to change its context. Only the first way back since {@link #restore} counts. */
    public static void leaving(Runnable wayBack) {
        everLeft = true;
        if (WAY_BACK.get() == null) {
            WAY_BACK.set(wayBack);
        }
    }

    public static void restore() {
        Runnable wayBack = everLeft ? WAY_BACK.get() : null;
        if (wayBack != null) {
            WAY_BACK.remove();
            wayBack.run();
        }
    }
}
