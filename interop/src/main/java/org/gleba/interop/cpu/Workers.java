package org.gleba.interop.cpu;

import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/** The daemon threads that help a launching thread. They start when first needed, and end when long idle or when the last context closes. */
final class Workers {
    /** Scratch space only: a frame carries nothing from one launch to the next that could be seen. */
    private static final ThreadLocal<Frame> FRAMES = new ThreadLocal<>();

    private final int cores;
    private @Nullable ForkJoinPool pool;
    private int contexts;

    Workers(int cores) {
        this.cores = cores;
    }

    int cores() {
        return cores;
    }

    /** The current thread's own. */
    Frame frame() {
        Frame frame = FRAMES.get();
        if (frame == null) {
            frame = new Frame();
            FRAMES.set(frame);
        }
        return frame;
    }

    synchronized void retain() {
        contexts++;
    }

    synchronized void release() {
        if (--contexts == 0 && pool != null) {
            pool.shutdown();
            pool = null;
        }
    }

    void start(Runnable helper) {
        pool().execute(helper);
    }

    private synchronized Executor pool() {
        if (pool == null) {
            pool = new ForkJoinPool(cores - 1);
        }
        return pool;
    }
}
