package org.gleba.interop.gpu;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.SequencedMap;

/** Counts the device work of the thread that made it, until it is closed. */
public final class WorkTally implements AutoCloseable {
    private final SequencedMap<Work, Long> counts = new LinkedHashMap<>();
    private final Watchers watchers;
    private final Watchers.Scope scope;
    private boolean paused;

    /** {@code computes} is false for work that only moves or fills bytes. */
    public record Work(String name, boolean computes) {}

    public WorkTally(Devices devices) {
        watchers = devices.watchers();
        scope = watchers.observe(new Observer() {
            @Override
            public void ended(Operation operation) {
                if (!paused) {
                    counts.merge(describe(operation), 1L, Long::sum);
                }
            }
        });
    }

    private static Work describe(Operation operation) {
        return switch (operation.kind) {
            case LAUNCH, LIBRARY, GRAPH -> new Work(operation.name, true);
            default -> new Work(operation.kind.name().toLowerCase(Locale.ROOT).replace('_', ' '), false);
        };
    }

    /** Whether the thread's work goes into a graph, and is not run. */
    public boolean isRecording() {
        return watchers.recorder() != null;
    }

    public void leaveOut(Runnable work) {
        paused = true;
        try {
            work.run();
        } finally {
            paused = false;
        }
    }

    public SequencedMap<Work, Long> counts() {
        return counts;
    }

    @Override
    public void close() {
        scope.close();
    }
}
