package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Who records or observes each thread's device work, in all the contexts of one script. */
public final class Watchers {
    @SuppressWarnings("ThreadLocalUsage") // Each script has its own, and a thread holds nothing once its scopes end.
    private final ThreadLocal<@Nullable Watch> current = new ThreadLocal<>();
    /** How many scopes are open on all threads. While there are none, work does not look at its thread. */
    private final AtomicInteger open = new AtomicInteger();

    private final List<Observer> everywhere = new CopyOnWriteArrayList<>();

    Watchers() {}

    /** What holds for one thread. The observers are the outermost first. */
    record Watch(@Nullable Recorder recorder, List<Observer> observers) {
        private static final Watch NOBODY = new Watch(null, List.of());
    }

    /** Ends a watch, on the thread that began it. The innermost is closed first. */
    public final class Scope implements AutoCloseable {
        private final @Nullable Watch outer = current.get();
        private boolean closed;

        private Scope(Watch watch) {
            current.set(watch);
            open.incrementAndGet();
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                current.set(outer);
                open.decrementAndGet();
            }
        }
    }

    Scope record(Recorder recorder) {
        return new Scope(new Watch(recorder, watchOrNobody().observers()));
    }

    Scope observe(Observer observer) {
        Watch outer = watchOrNobody();
        List<Observer> observers = new ArrayList<>(outer.observers());
        observers.add(observer);
        return new Scope(new Watch(outer.recorder(), observers));
    }

    /** Gives what ends it. */
    public Runnable observeThisThread(Observer observer) {
        return observe(observer)::close;
    }

    /** Of every thread. Gives what ends it, which any thread may run. */
    public Runnable observeEverywhere(Observer observer) {
        everywhere.add(observer);
        open.incrementAndGet();
        return () -> {
            if (everywhere.remove(observer)) {
                open.decrementAndGet();
            }
        };
    }

    /** Until this is closed, the thread's work is run, and is seen by nobody. */
    Scope suspend() {
        return new Scope(Watch.NOBODY);
    }

    /** Whether someone who watches this thread must be given a graph's steps one by one. */
    boolean needSteps() {
        Watch watch = watch();
        return watch != null
                && (watch.recorder() != null || watch.observers().stream().anyMatch(Observer::needsSteps));
    }

    public int observersOfThisThread() {
        return watchOrNobody().observers().size();
    }

    public boolean isRecording() {
        return recorder() != null;
    }

    @Nullable
    Recorder recorder() {
        return watchOrNobody().recorder();
    }

    /** Null if nobody watches this thread. */
    @Nullable
    Watch watch() {
        return open.get() == 0 ? null : withEverywhere(current.get());
    }

    private @Nullable Watch withEverywhere(@Nullable Watch own) {
        if (own == Watch.NOBODY) {
            return null;
        } else if (everywhere.isEmpty()) {
            return own;
        }
        List<Observer> observers = new ArrayList<>(everywhere);
        observers.addAll(watchOrNobody().observers());
        return new Watch(recorder(), observers);
    }

    /** The thread's own. */
    private Watch watchOrNobody() {
        Watch watch = open.get() == 0 ? null : current.get();
        return watch == null ? Watch.NOBODY : watch;
    }
}
