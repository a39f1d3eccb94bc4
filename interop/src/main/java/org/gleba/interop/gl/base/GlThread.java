package org.gleba.interop.gl.base;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The one thread of a context. Both sides spin briefly before they sleep, since waking costs more than most work. */
final class GlThread implements Executor {
    /** Shader compilers recurse deeply. */
    private static final long STACK_BYTES = 64L << 20;

    /** With few cores, a side that spins takes the core that the other side needs. */
    private static final long SPIN_NANOS = Runtime.getRuntime().availableProcessors() > 2 ? 500_000 : 20_000;

    /** A script is held back well before this, in a wait that can be interrupted. */
    private static final int MOST_POSTED = 1 << 14;

    private final Queue<Job> jobs = new ConcurrentLinkedQueue<>();
    private final AtomicInteger unfinished = new AtomicInteger();
    private final Thread thread = new Thread(null, this::serve, "gleba-gl", STACK_BYTES, false);
    private volatile boolean sleeping;
    private boolean closed;
    private boolean ended;
    private final AtomicReference<@Nullable Throwable> postedFailure = new AtomicReference<>();

    private static final class Job {
        private final Runnable work;
        private final @Nullable Thread waiter;
        private @Nullable Throwable failure;
        private volatile boolean waiterSleeps;
        private volatile boolean done;

        Job(Runnable work, @Nullable Thread waiter) {
            this.work = work;
            this.waiter = waiter;
        }
    }

    GlThread() {
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public boolean isInside() {
        return Thread.currentThread() == thread;
    }

    @Override
    public void run(Runnable work) {
        Runnable unlessFailed = () -> {
            raisePosted();
            work.run();
        };
        await(submit(new Job(unlessFailed, Thread.currentThread()), false));
    }

    @Override
    public void post(Runnable work) {
        if (unfinished.get() >= MOST_POSTED) {
            await(submit(new Job(() -> {}, Thread.currentThread()), false));
        }
        submit(new Job(work, null), false);
    }

    @Override
    public void raisePosted() {
        raise(postedFailure.getAndSet(null));
    }

    @Override
    public boolean isBusy() {
        return unfinished.get() > 0;
    }

    @Override
    public void close(Runnable last) {
        Runnable ending = () -> {
            ended = true;
            last.run();
        };
        await(submit(new Job(ending, Thread.currentThread()), true));
    }

    private synchronized Job submit(Job job, boolean last) {
        if (closed) {
            throw refusal();
        }
        closed = last;
        unfinished.incrementAndGet();
        jobs.add(job);
        if (sleeping) {
            LockSupport.unpark(thread);
        }
        return job;
    }

    /** Waits to the end even if interrupted, since the work may use the caller's native memory. */
    private static void await(Job job) {
        long start = System.nanoTime();
        while (!job.done && System.nanoTime() - start < SPIN_NANOS) {
            Thread.onSpinWait();
        }
        boolean interrupted = false;
        job.waiterSleeps = true;
        while (!job.done) {
            LockSupport.park();
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        raise(job.failure);
    }

    private static void raise(@Nullable Throwable failure) {
        if (failure instanceof RuntimeException exception) {
            throw exception;
        } else if (failure instanceof Error error) {
            throw error;
        }
    }

    private void serve() {
        while (!ended) {
            Job job = next();
            try {
                job.work.run();
            } catch (RuntimeException | Error failure) {
                job.failure = failure;
            }
            if (job.waiter == null && job.failure != null) {
                postedFailure.compareAndSet(null, job.failure);
            }
            unfinished.decrementAndGet();
            job.done = true;
            if (job.waiterSleeps) {
                LockSupport.unpark(job.waiter);
            }
        }
    }

    private Job next() {
        long start = System.nanoTime();
        Job job = jobs.poll();
        while (job == null) {
            if (System.nanoTime() - start < SPIN_NANOS) {
                Thread.onSpinWait();
            } else {
                sleeping = true;
                if (jobs.isEmpty()) {
                    LockSupport.park();
                }
                sleeping = false;
            }
            job = jobs.poll();
        }
        return job;
    }
}
