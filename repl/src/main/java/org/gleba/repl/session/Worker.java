package org.gleba.repl.session;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.jspecify.annotations.Nullable;

/** The one thread on which a session's code runs, and the stopping of that code. */
final class Worker implements AutoCloseable {
    private static final long RETRY_NANOS = 5_000_000;

    private final ExecutorService executor = Executors.newSingleThreadExecutor(this::newThread);
    private volatile @Nullable Thread thread;
    private boolean stopWanted;
    private @Nullable Context stoppable;
    private @Nullable Thread stopper;

    private Thread newThread(Runnable work) {
        Thread made = new Thread(null, work, "gleba-session", Session.STACK_BYTES);
        made.setDaemon(true);
        thread = made;
        return made;
    }

    /** Returns at once. */
    void begin(Runnable job) {
        executor.execute(job);
    }

    /**
     * Waits for the job, which may itself call this.
     *
     * @throws SessionException for whatever the job throws
     */
    <T extends @Nullable Object> T run(Supplier<T> job) {
        if (Thread.currentThread() == thread) {
            return explaining(job);
        }
        forgetStop();
        try {
            return CompletableFuture.supplyAsync(() -> explaining(job), executor)
                    .join();
        } catch (CompletionException wrapped) {
            throw new SessionException(Failure.of(Objects.requireNonNullElse(wrapped.getCause(), wrapped)));
        }
    }

    private static <T extends @Nullable Object> T explaining(Supplier<T> job) {
        try {
            return job.get();
        } catch (RuntimeException | Error thrown) {
            if (!(thrown instanceof SessionException) && System.getenv("GLEBA_DEBUG") != null) {
                thrown.printStackTrace();
            }
            throw new SessionException(Failure.of(thrown));
        }
    }

    /** The part of a job that {@link #interrupt} stops. The rest, such as a language's start, must run to its end. */
    <T extends @Nullable Object> T interruptibly(Context context, Supplier<T> part) {
        if (!allowStop(context)) {
            return part.get();
        }
        RuntimeException failure;
        try {
            return part.get();
        } catch (RuntimeException thrown) {
            failure = thrown;
        } finally {
            forbidStop();
        }
        // A language may have turned the interruption into an error of its own.
        throw isStopWanted() ? new SessionException(Failure.INTERRUPTED) : failure;
    }

    /** False where an outer part has allowed it already. */
    private synchronized boolean allowStop(Context context) {
        if (stopWanted) {
            throw new SessionException(Failure.INTERRUPTED);
        }
        boolean outermost = stoppable == null;
        stoppable = context;
        return outermost;
    }

    /** Waits for the stopper, which would otherwise hit whatever runs next. */
    private void forbidStop() {
        Thread running;
        synchronized (this) {
            stoppable = null;
            running = stopper;
            stopper = null;
        }
        while (running != null && running.isAlive()) {
            LockSupport.parkNanos(RETRY_NANOS / 10);
        }
        Thread.interrupted();
    }

    private synchronized void forgetStop() {
        stopWanted &= stoppable != null;
    }

    private synchronized boolean isStopWanted() {
        return stopWanted;
    }

    private synchronized @Nullable Context stoppable() {
        return stoppable;
    }

    synchronized void interrupt() {
        stopWanted = true;
        if (stoppable != null && stopper == null) {
            stopper = Thread.ofPlatform().daemon().name("gleba-interrupt").start(this::stop);
        }
    }

    /** An interruption is lost if it comes just before the code has entered its context, so it is repeated. */
    private void stop() {
        for (Context context = stoppable(); context != null; context = stoppable()) {
            try {
                context.interrupt(Duration.ZERO);
            } catch (TimeoutException | IllegalStateException | PolyglotException _) {
                // The context has closed, which stops the code too.
                return;
            }
            LockSupport.parkNanos(RETRY_NANOS);
        }
    }

    @Override
    public void close() {
        executor.shutdown();
    }
}
