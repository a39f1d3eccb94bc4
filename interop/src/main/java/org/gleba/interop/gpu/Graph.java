package org.gleba.interop.gpu;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** Device work that was recorded instead of being run, and can be replayed any number of times. */
public final class Graph implements AutoCloseable {
    /** One for each context that the work is in. No step joins two, so they can be replayed one after another. */
    private final List<Tape> tapes = new ArrayList<>();
    /** While these are reachable, the tapes keep what they need. */
    private final List<Object> anchors = new ArrayList<>();

    private int size;
    private volatile boolean closed;

    private Graph() {}

    /** Records what {@code work} asks of the devices on this thread. */
    public static Graph record(Watchers watchers, Runnable work) {
        Recording recording = new Recording();
        Graph graph = new Graph();
        try {
            try (Watchers.Scope _ = watchers.record(recording)) {
                work.run();
            }
            for (Tape tape : recording.tapes()) {
                if (!tape.steps.isEmpty()) {
                    graph.take(tape);
                }
            }
        } catch (RuntimeException | Error failure) {
            graph.close();
            throw failure;
        } finally {
            for (Tape tape : recording.tapes()) {
                if (!graph.tapes.contains(tape)) {
                    tape.close();
                }
            }
        }
        return graph;
    }

    private void take(Tape tape) {
        tape.context.enter();
        try {
            anchors.add(tape.seal());
            tapes.add(tape);
            size += tape.steps.size();
        } finally {
            tape.context.exit();
        }
    }

    /** How many launches, copies and fills a replay makes. */
    public int size() {
        return size;
    }

    /** Whether the drivers replay it as a whole, and not step by step. */
    public boolean isNative() {
        requireOpen();
        return !tapes.isEmpty() && tapes.stream().allMatch(Tape::isNative);
    }

    /** Queues the work: on {@code given} in that stream's context, and elsewhere on the stream that is current. */
    public void replay(@Nullable Stream given, Function<DeviceContext, Stream> current) {
        requireOpen();
        if (given != null) {
            requireSuitable(given);
        }
        if (tapes.size() > 1) {
            // A graph that cannot run whole does not start.
            for (Tape tape : tapes) {
                enterUsable(tape);
                tape.context.exit();
            }
        }
        for (Tape tape : tapes) {
            Stream stream = given != null && given.context() == tape.context ? given : current.apply(tape.context);
            enterUsable(tape);
            try {
                stream.requireOpen();
                if (tape.context.watchers.recorder() instanceof Recording outer) {
                    outer.requireRoomFor(tape.steps.size());
                }
                tape.replay(stream);
            } finally {
                tape.context.exit();
                Reference.reachabilityFence(anchors);
            }
        }
    }

    private void requireSuitable(Stream stream) {
        stream.requireOpen();
        for (Tape tape : tapes) {
            if (tape.context == stream.context()) {
                return;
            }
        }
        if (!tapes.isEmpty()) {
            throw Errors.foreign("the stream", stream.context(), tapes.getFirst().context);
        }
    }

    private void enterUsable(Tape tape) {
        tape.context.enter();
        GlebaError problem = closed ? Errors.closed("the graph") : tape.problem();
        if (problem != null) {
            tape.context.exit();
            throw problem;
        }
    }

    /** The steps and what each waits for, in Graphviz's language. */
    public String dot() {
        requireOpen();
        Dot dot = new Dot("graph");
        int first = 0;
        for (Tape tape : tapes) {
            tape.context.enter();
            try {
                List<List<Integer>> edges = Edges.of(tape.steps);
                for (int i = 0; i < edges.size(); i++) {
                    dot.node(first + i, tape.steps.get(i).name());
                    for (int earlier : edges.get(i).reversed()) {
                        dot.edge(first + earlier, first + i);
                    }
                }
                first += edges.size();
            } finally {
                tape.context.exit();
                Reference.reachabilityFence(anchors);
            }
        }
        return dot.text();
    }

    public boolean isClosed() {
        return closed || tapes.stream().anyMatch(tape -> tape.context.isClosed());
    }

    public void requireOpen() {
        if (closed) {
            throw Errors.closed("the graph");
        }
        for (Tape tape : tapes) {
            if (tape.context.isClosed()) {
                throw new GlebaError(ErrorKind.CLOSED, "the graph is closed", "its context was closed");
            }
        }
    }

    /** Gives its temporaries back. Replays that are queued still finish. */
    @Override
    public void close() {
        closed = true;
        tapes.forEach(Tape::close);
    }
}
