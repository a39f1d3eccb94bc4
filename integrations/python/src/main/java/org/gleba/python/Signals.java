package org.gleba.python;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/**
 * Python runs signal handlers only when its main thread runs Python code. So during a long call, that thread is made to
 * look in on Python now and then. If a handler raises, the call ends with its exception.
 */
final class Signals {
    private static final long PERIOD_NANOS = 50_000_000;

    private final Python python;
    private final Function<Thread, Future<?>> visitation;
    private volatile @Nullable Thread main;
    /** The number of the main thread's call, or 0 between calls. */
    private volatile long call;

    private long calls;

    @SuppressWarnings("unchecked") // That is the type of what the host's layer is given.
    Signals(Python python, Value host) {
        this.python = python;
        ProxyExecutable visitor = _ -> runHandlers();
        visitation = (Function<Thread, Future<?>>)
                host.invokeMember("visitation", visitor).asHostObject();
        Thread.ofPlatform().daemon().name("gleba-signals").start(this::watch);
    }

    /** Gives what {@link #leave} takes. */
    long enterOnMainThread() {
        long outer = call;
        main = Thread.currentThread();
        call = ++calls;
        return outer;
    }

    void leave(long outer) {
        call = outer;
    }

    /** Has this thread end its call as soon as it can, once {@link Visit#stop} is set. */
    void hasten() {
        Future<?> _ = visitation.apply(Thread.currentThread());
    }

    private boolean runHandlers() {
        Visit visit = python.visit();
        if (!visit.handlingSignals) {
            visit.handlingSignals = true;
            try {
                python.ask("nothing", List.of());
            } finally {
                visit.handlingSignals = false;
            }
        }
        return true;
    }

    private void watch() {
        Future<?> pending = CompletableFuture.completedFuture(true);
        long seen = 0;
        while (!Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(PERIOD_NANOS);
            // Python's other threads may have changed what a script is reading.
            python.forget();
            long now = call;
            Thread thread = main;
            if (thread != null && now != 0 && now == seen && pending.isDone()) {
                pending = visitation.apply(thread);
            }
            seen = now;
        }
    }
}
