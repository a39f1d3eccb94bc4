package org.gleba.interop.gpu;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.Supervisor;

/**
 * Waits for a device in a way that a {@link Supervisor} can end. Nothing wakes a thread that is blocked in a driver, so
 * this asks the driver again and again: without a pause at first, and then with pauses that are a small part of the wait.
 */
final class Waiter {
    /** A GPU's driver spins too. */
    private static final long GPU_SPIN_NANOS = 20_000_000;
    /** Any other device needs the cores itself. */
    private static final long CPU_SPIN_NANOS = 200_000;

    private static final int PAUSE_DIVISOR = 256;
    private static final long LONGEST_PAUSE_NANOS = 1_000_000;

    private final DriverContext driver;
    private final boolean gpu;
    private final AtomicLong waits = new AtomicLong();
    private volatile Supervisor supervisor;

    Waiter(DriverContext driver, boolean gpu, Supervisor supervisor) {
        this.driver = driver;
        this.gpu = gpu;
        this.supervisor = supervisor;
    }

    /** From now on every wait runs to its end. */
    void stopSupervision() {
        supervisor = Supervisor.NONE;
    }

    /** How often the host has waited. */
    long waits() {
        return waits.get();
    }

    /** May run without the context's lock. */
    void await(long event) {
        waits.incrementAndGet();
        if (supervisor != Supervisor.NONE && driver.wouldBlock(event)) {
            watch(event);
        }
        // Only a real wait reports a kernel's failure and flushes what it printed.
        driver.awaitEvent(event);
    }

    @SuppressWarnings("ThreadPriorityCheck") // Yielding only hands the core to the device sooner.
    private void watch(long event) {
        long start = System.nanoTime();
        boolean interrupted = false;
        do {
            supervisor.poll();
            long waited = System.nanoTime() - start;
            if (waited > (gpu ? GPU_SPIN_NANOS : CPU_SPIN_NANOS)) {
                // An interruption that the supervisor knows nothing of would cut every pause short.
                interrupted |= Thread.interrupted();
                LockSupport.parkNanos(this, Math.min(waited / PAUSE_DIVISOR, LONGEST_PAUSE_NANOS));
            } else if (gpu) {
                Thread.onSpinWait();
            } else {
                Thread.yield();
            }
        } while (driver.wouldBlock(event));
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
