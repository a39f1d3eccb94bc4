package org.gleba.interop.gpu;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@code concurrent()} block: one thread's work is spread over queues, in every context that it touches. */
public final class Concurrency {
    private final Watchers watchers;
    private final @Nullable DependencyTrace trace;

    public Concurrency(Devices devices, boolean traced) {
        watchers = devices.watchers();
        trace = traced ? new DependencyTrace() : null;
    }

    /** The dependencies of the work so far in the DOT language, or null if it is not traced. */
    public @Nullable String dot() {
        return trace == null ? null : trace.text();
    }

    /** {@code outer} is the block that this thread is in already, if any. */
    public Scope enter(@Nullable Scope outer) {
        return new Scope(outer);
    }

    /** One pass through the block, by one thread. */
    public final class Scope implements AutoCloseable {
        private final @Nullable Scope outer;
        private final Map<Stream, Stream> spreading = new HashMap<>();
        private final Watchers.@Nullable Scope tracing;

        private Scope(@Nullable Scope outer) {
            this.outer = outer;
            tracing = trace == null || (outer != null && outer.feeds(trace)) ? null : watchers.observe(trace);
        }

        private boolean feeds(DependencyTrace other) {
            return trace == other || (outer != null && outer.feeds(other));
        }

        /** What to use in place of the stream: its work starts after the stream's, and goes wherever it waits least. */
        public Stream over(Stream stream) {
            if (stream.spread != null || !stream.context().lanes.runSideBySide()) {
                return stream;
            }
            for (Scope scope = this; scope != null; scope = scope.outer) {
                Stream known = scope.spreading.get(stream);
                if (known != null) {
                    return known;
                }
            }
            Stream made = new Stream(stream, new Spread(stream.context(), stream.queue));
            spreading.put(stream, made);
            return made;
        }

        /** Later work on the streams follows the block's. The host does not wait. */
        @Override
        public void close() {
            if (tracing != null) {
                tracing.close();
            }
            for (Stream stream : spreading.values()) {
                if (stream.context().enterIfOpen()) {
                    try {
                        Objects.requireNonNull(stream.spread).join();
                    } finally {
                        stream.context().exit();
                    }
                }
            }
        }
    }
}
