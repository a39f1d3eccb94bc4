package org.gleba.interop.gpu;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.DoubleAccumulator;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** Times calls, each from an idle start to the end of all the work that it gave to any device. One thread uses it. */
public final class CallTimer implements AutoCloseable {
    private static final double NANOS = 1e9;

    private final Devices devices;
    private final Builds.Meter builds;
    /** Those in which an earlier call left work running, and which therefore get an event at the start. */
    private final Set<DeviceContext> active = new LinkedHashSet<>();

    /** Waits for the work so far, and raises its first fault. */
    public CallTimer(Devices devices) {
        if (devices.watchers().isRecording()) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "nothing can be timed while a graph is recorded, since its work does not run",
                    "time the graph instead");
        }
        devices.settle();
        this.devices = devices;
        builds = devices.builds().meter();
    }

    /** The seconds that the call took, less those spent compiling. It raises the call's first fault. */
    public double time(Runnable call) {
        devices.settle();
        active.removeIf(DeviceContext::isClosed);
        Map<DeviceContext, Event> starts = new HashMap<>();
        Map<DeviceContext, List<Event>> ends = new HashMap<>();
        try {
            for (DeviceContext context : active) {
                context.unlessClosed(
                        () -> starts.put(context, context.defaultStream().record()));
            }
            long compiledBefore = builds.nanos();
            long start = System.nanoTime();
            call.run();
            double onHost = (System.nanoTime() - start) / NANOS;
            boolean eventsCoverAll = markEnds(ends);
            double onDevices = longest(starts, ends);
            devices.settle();
            double seconds = eventsCoverAll ? Math.max(onHost, onDevices) : (System.nanoTime() - start) / NANOS;
            return Math.max(seconds - (builds.nanos() - compiledBefore) / NANOS, 1 / NANOS);
        } finally {
            starts.values().forEach(Event::close);
            ends.values().forEach(events -> events.forEach(Event::close));
        }
    }

    /** False if there is work that has no event at its start, or that is on no stream, as a draw is. */
    private boolean markEnds(Map<DeviceContext, List<Event>> ends) {
        boolean covered = true;
        for (DeviceContext context : devices.openContexts()) {
            List<Event> events = context.markUnfinished();
            if (!events.isEmpty()) {
                ends.put(context, events);
                covered &= !active.add(context);
            }
            covered &= !context.glSide.isStarted();
        }
        return covered;
    }

    private static double longest(Map<DeviceContext, Event> starts, Map<DeviceContext, List<Event>> ends) {
        DoubleAccumulator seconds = new DoubleAccumulator(Math::max, 0);
        starts.forEach((context, start) -> {
            for (Event end : ends.getOrDefault(context, List.of())) {
                context.unlessClosed(() -> seconds.accumulate(start.secondsUntil(end)));
            }
        });
        return seconds.get();
    }

    /** Each file that a module was built from while this was open, with the digest that it had. */
    public Map<Path, String> sourceFiles() {
        return builds.files();
    }

    /** Asks for {@link #sourceFiles}, which take time to gather. */
    public void noteSourceFiles() {
        builds.noteFiles();
    }

    @Override
    public void close() {
        builds.close();
    }
}
