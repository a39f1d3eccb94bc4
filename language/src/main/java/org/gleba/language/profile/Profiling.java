package org.gleba.language.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.gleba.interop.gpu.Device;
import org.gleba.interop.gpu.NvtxRanges;
import org.gleba.interop.gpu.Observer;
import org.gleba.interop.gpu.Stopwatch;
import org.gleba.interop.gpu.Watchers;
import org.gleba.language.device.Session;
import org.gleba.language.runtime.GlebaContext;

/** A profile that is being taken in one polyglot context. */
public final class Profiling {
    private final Tally tally;
    private final Whereabouts whereabouts;
    private final Stopwatch stopwatch;
    private final List<Runnable> endings = new ArrayList<>();

    private Profiling(GlebaContext context, Tally tally, Function<Observer, Runnable> observe) {
        this.tally = tally;
        whereabouts = new Whereabouts(context.env());
        stopwatch = new Stopwatch(new Clerk(), tally.started());
        if (hasRanges(context)) {
            endings.add(observe.apply(new NvtxRanges(whereabouts::describe)));
        }
        endings.add(observe.apply(stopwatch));
    }

    static Profiling ofThisThread(GlebaContext context, Tally tally) {
        return new Profiling(context, tally, watchers(context)::observeThisThread);
    }

    /** Of every thread's work in the context that this thread has entered. */
    public static Profiling ofEverything(Tally tally) {
        GlebaContext context = GlebaContext.current();
        return new Profiling(context, tally, watchers(context)::observeEverywhere);
    }

    /** For a process that runs under one of NVIDIA's profilers: names all of the context's work to it. */
    public static void nameWorkForProfiler(GlebaContext context) {
        if (hasRanges(context)) {
            watchers(context).observeEverywhere(new NvtxRanges(new Whereabouts(context.env())::describe));
        }
    }

    static Watchers watchers(GlebaContext context) {
        return Session.of(context).devices().watchers();
    }

    private static boolean hasRanges(GlebaContext context) {
        return context.env().isNativeAccessAllowed() && NvtxRanges.areAvailable();
    }

    /** Waits for the work, and completes the tally. The context may have closed meanwhile. */
    public void finish() {
        detach();
        try {
            stopwatch.finish();
        } finally {
            tally.stopClock();
        }
    }

    /** Completes the tally with the work that has finished. */
    public void abandon() {
        detach();
        stopwatch.abandon();
        tally.stopClock();
    }

    private void detach() {
        while (!endings.isEmpty()) {
            endings.removeLast().run();
        }
        whereabouts.close();
    }

    private final class Clerk implements Stopwatch.Client {
        @Override
        public int numberContext() {
            return tally.nextContext();
        }

        @Override
        public Stopwatch.Account accountFor(String kind, String name, Device device) {
            Whereabouts.Label label = whereabouts.label(name);
            return tally.account(new Tally.Key(label.name(), kind, device.id(), label.line()));
        }
    }
}
