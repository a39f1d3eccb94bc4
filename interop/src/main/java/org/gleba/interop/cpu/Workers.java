package org.gleba.interop.cpu;

import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/** The daemon threads that help a launching thread. They start when first needed, and end when long idle. */
final class Workers {
    private final int cores;
    private final ThreadLocal<Frame> frames = new ThreadLocal<>();
    private @Nullable Executor pool;

    Workers(int cores) {
        this.cores = cores;
    }

    int cores() {
        return cores;
    }

    /** The current thread's own. */
    Frame frame() {
        Frame frame = frames.get();
        if (frame == null) {
            frame = new Frame();
            frames.set(frame);
        }
        return frame;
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
