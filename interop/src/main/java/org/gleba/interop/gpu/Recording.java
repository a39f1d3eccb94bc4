package org.gleba.interop.gpu;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** Takes down one thread's device work, for each context that it is in. */
final class Recording implements Recorder {
    static final int MOST_STEPS = 200_000;

    private final Map<DeviceContext, Tape> tapes = new LinkedHashMap<>();
    private int steps;

    static GlebaError refusal(String action) {
        return new GlebaError(
                ErrorKind.VALUE,
                "cannot " + action + " while a graph is being recorded",
                "recording runs nothing, and a replay is only device work: do this before or after graph(...)");
    }

    /** The caller holds the context's lock. */
    Tape tapeFor(DeviceContext context) {
        return tapes.computeIfAbsent(context, Tape::new);
    }

    List<Tape> tapes() {
        return List.copyOf(tapes.values());
    }

    @Override
    public void record(Operation operation) {
        if (operation.kind == Operation.Kind.DOWNLOAD || operation.kind == Operation.Kind.PEER_COPY) {
            throw refusal("read a buffer");
        }
        for (int i = 0; i < operation.count(); i++) {
            Access access = operation.access(i);
            if (access.buffer != null && access.block.twin != null) {
                // Its address may change whenever it has been drawn with.
                throw refusal("use a buffer or a texture that belongs to a graphics API");
            }
        }
        requireRoomFor(1);
        tapeFor(operation.context).add(operation);
        steps++;
    }

    void requireRoomFor(int more) {
        if (more > MOST_STEPS - steps) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a graph holds at most " + MOST_STEPS + " launches and copies",
                    "record fewer rounds of the loop, and replay the graph several times");
        }
    }
}
