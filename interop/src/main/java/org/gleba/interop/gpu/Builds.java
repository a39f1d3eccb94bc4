package org.gleba.interop.gpu;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.gleba.interop.cache.Digest;
import org.gleba.interop.foreign.ModuleSource;
import org.jspecify.annotations.Nullable;

/** Tells a thread's {@link CallTimer} about the compiling that the thread does, which is no part of a measurement. */
public final class Builds {
    private final Map<Thread, Meter> meters = new ConcurrentHashMap<>();

    Builds() {}

    /** Stops the thread's clocks until the result is closed. It is null, at no cost, where none is running. */
    public @Nullable Pause pause(DeviceContext context) {
        Meter meter = meters.get(Thread.currentThread());
        if (meter == null || meter.paused) {
            return null;
        }
        // Work that ran on meanwhile would be left out with the compiling.
        context.enter();
        try {
            context.timeline.finish();
        } finally {
            context.exit();
        }
        return new Pause(meter);
    }

    /** A module is about to be built, which may fail. */
    void note(ModuleSource source) {
        for (Meter meter = meters.get(Thread.currentThread()); meter != null; meter = meter.outer) {
            if (meter.notesFiles) {
                for (Path file : SourceDigests.filesOf(source)) {
                    meter.files.computeIfAbsent(file, Digest::ofFile);
                }
            }
        }
    }

    Meter meter() {
        Meter meter = new Meter(meters.get(Thread.currentThread()));
        meters.put(Thread.currentThread(), meter);
        return meter;
    }

    /** A stretch of compiling. */
    public static final class Pause implements AutoCloseable {
        private final Meter innermost;
        private final long start = System.nanoTime();

        private Pause(Meter innermost) {
            this.innermost = innermost;
            innermost.paused = true;
        }

        @Override
        public void close() {
            long nanos = System.nanoTime() - start;
            innermost.paused = false;
            for (Meter meter = innermost; meter != null; meter = meter.outer) {
                meter.nanos += nanos;
            }
        }
    }

    /** What was compiled since it was made. Meters nest. */
    final class Meter {
        private final @Nullable Meter outer;
        private final Map<Path, String> files = new HashMap<>();
        private boolean notesFiles;
        private boolean paused;
        private long nanos;

        private Meter(@Nullable Meter outer) {
            this.outer = outer;
        }

        long nanos() {
            return nanos;
        }

        void noteFiles() {
            notesFiles = true;
        }

        Map<Path, String> files() {
            return Map.copyOf(files);
        }

        void close() {
            if (outer == null) {
                meters.remove(Thread.currentThread());
            } else {
                meters.put(Thread.currentThread(), outer);
            }
        }
    }
}
