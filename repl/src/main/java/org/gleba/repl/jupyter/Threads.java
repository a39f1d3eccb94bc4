package org.gleba.repl.jupyter;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The kernel's threads, and JeroMQ's. */
final class Threads {
    /** How long a shutdown waits for each thread, since a foreign kernel may never end. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private static final long PAUSE_NANOS = 100_000_000;

    private Threads() {}

    /** {@code loop} must be able to start again. */
    static Thread create(Runnable loop, String name) {
        return Thread.ofPlatform().daemon().name("gleba-jupyter-" + name).unstarted(() -> despiteFullHeap(loop));
    }

    static Thread start(String name, Runnable loop) {
        Thread thread = create(loop, name);
        thread.start();
        return thread;
    }

    /** A cell that fills the heap makes any thread fail, until the cell itself has failed and left some room. */
    static void despiteFullHeap(Runnable loop) {
        while (true) {
            try {
                loop.run();
                return;
            } catch (OutOfMemoryError _) {
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
    }

    static void await(Thread thread) {
        try {
            thread.join(PATIENCE);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
