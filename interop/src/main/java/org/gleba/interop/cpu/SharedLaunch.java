package org.gleba.interop.cpu;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.gleba.interop.ir.Geometry;
import org.jspecify.annotations.Nullable;

/**
 * A launch whose items the caller and its helpers claim a chunk at a time, in increasing order. The caller never waits
 * for a helper to start, so a launch that turns out to be short costs no more than waking one.
 */
final class SharedLaunch implements Runnable {
    private static final int SPINS = 2000;

    private final CpuKernel kernel;
    private final Workers workers;
    private final Geometry geometry;
    private final long[] words;
    private final long items;
    private final long chunk;
    private final Thread caller = Thread.currentThread();
    private final AtomicLong claimed = new AtomicLong();
    private final AtomicInteger started = new AtomicInteger(1);
    private final AtomicInteger busyHelpers = new AtomicInteger();
    private volatile @Nullable Throwable failure;

    SharedLaunch(CpuKernel kernel, Workers workers, Geometry geometry, long[] words, long items, long chunk) {
        this.kernel = kernel;
        this.workers = workers;
        this.geometry = geometry;
        this.words = words;
        this.items = items;
        this.chunk = chunk;
    }

    /** Returns when no thread is running the kernel any more. */
    void complete() {
        work(1);
        for (int spin = 0; spin < SPINS && busyHelpers.get() > 0; spin++) {
            Thread.onSpinWait();
        }
        while (busyHelpers.get() > 0) {
            workers.frame().answerDoorbell();
            LockSupport.park(this);
        }
        Throwable thrown = failure;
        if (thrown instanceof RuntimeException exception) {
            throw exception;
        } else if (thrown instanceof Error error) {
            throw error;
        }
    }

    @Override
    public void run() {
        busyHelpers.incrementAndGet();
        work(2);
        if (busyHelpers.decrementAndGet() == 0) {
            LockSupport.unpark(caller);
        }
    }

    private void work(int recruits) {
        try {
            for (int i = 0; i < recruits; i++) {
                if (claimed.get() < items - chunk && started.incrementAndGet() <= workers.cores()) {
                    workers.start(this);
                }
            }
            long first = claimed.getAndAdd(chunk);
            while (first < items && !caller.isInterrupted()) {
                kernel.run(geometry, words, caller, first, Math.min(items, first + chunk));
                first = claimed.getAndAdd(chunk);
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        // A helper that starts late must find nothing, however this thread came to stop.
        claimed.set(items);
    }
}
