package org.gleba.interop.loader;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Runs a native compiler, which recurses deeply and kills the process when a Java thread's stack runs out. */
public final class LargeStack {
    private static final long BYTES = 64L << 20;
    private static final Duration PAUSE = Duration.ofMillis(1);

    private LargeStack() {}

    /** Waits to the end even if interrupted, since the work uses the caller's native memory. */
    public static <T> T call(Callable<T> work) {
        return call(work, null);
    }

    /** Runs {@code meanwhile} on the waiting thread, about once a millisecond. */
    public static <T> T call(Callable<T> work, @Nullable Runnable meanwhile) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(null, task, "gleba-compiler", BYTES);
        thread.setDaemon(true);
        thread.start();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    while (meanwhile != null && !thread.join(PAUSE)) {
                        meanwhile.run();
                    }
                    return task.get();
                } catch (InterruptedException _) {
                    interrupted = true;
                }
            }
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(failure);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
