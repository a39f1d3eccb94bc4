package org.gleba.repl.jupyter;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.zeromq.ZMQ;

/**
 * The IOPub channel: one ordered queue, in which printed text is gathered into batches. Only its own thread touches
 * the socket, which the interrupt of a printing cell would otherwise close.
 */
final class Broadcast {
    private static final Duration BATCH_TIME = Duration.ofMillis(40);
    private static final int BATCH_CHARS = 1 << 16;

    /** Past this many changes of stream in one batch, the order between the two streams is given up. */
    private static final int BATCH_PIECES = 16;

    private static final int MOST_QUEUED = 64;

    private record Item(String type, @Nullable Request parent, Map<String, ?> content) {}

    private record Piece(String stream, StringBuilder text) {}

    private final Deque<Item> queue = new ArrayDeque<>();
    private final List<Piece> batch = new ArrayList<>();
    private int batchChars;
    private @Nullable Request cell;
    private boolean silent;
    private boolean closed;

    /** Output belongs to this request from now on. */
    synchronized void startCell(Request request, boolean isSilent) {
        endBatch();
        cell = request;
        silent = isSilent;
    }

    synchronized void publish(String type, @Nullable Request parent, Map<String, ?> content) {
        endBatch();
        queue.add(new Item(type, parent, content));
        notifyAll();
    }

    void status(String state, @Nullable Request parent) {
        publish("status", parent, Map.of("execution_state", state));
    }

    /** A message of the running cell's. */
    synchronized void output(String type, Map<String, ?> content) {
        if (!silent) {
            awaitRoom();
            publish(type, cell, content);
        }
    }

    synchronized void print(String stream, CharSequence text) {
        if (silent || text.isEmpty()) {
            return;
        }
        awaitRoom();
        if (batch.isEmpty()) {
            notifyAll();
        }
        pieceFor(stream).text().append(text);
        batchChars += text.length();
        if (batchChars >= BATCH_CHARS) {
            endBatch();
            notifyAll();
        }
    }

    synchronized void close() {
        endBatch();
        closed = true;
        notifyAll();
    }

    /** Returns when this is closed and all has been sent. */
    void sendAll(Wire wire, ZMQ.Socket socket) {
        try {
            for (Item item = take(); item != null; item = take()) {
                wire.publish(socket, item.type(), item.parent(), item.content());
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized @Nullable Item take() throws InterruptedException {
        while (queue.isEmpty() && !closed) {
            if (batch.isEmpty()) {
                wait();
            } else {
                wait(BATCH_TIME.toMillis());
                endBatch();
            }
        }
        notifyAll();
        return queue.poll();
    }

    private Piece pieceFor(String stream) {
        boolean continues = !batch.isEmpty() && batch.getLast().stream().equals(stream);
        if (!continues && batch.size() == BATCH_PIECES) {
            return batch.get(BATCH_PIECES - 2);
        }
        if (!continues) {
            batch.add(new Piece(stream, new StringBuilder()));
        }
        return batch.getLast();
    }

    private void endBatch() {
        for (Piece piece : batch) {
            queue.add(new Item(
                    "stream",
                    cell,
                    Map.of("name", piece.stream(), "text", piece.text().toString())));
        }
        batch.clear();
        batchChars = 0;
    }

    /** Holds back a cell that prints faster than its output can be sent. */
    private void awaitRoom() {
        try {
            while (queue.size() >= MOST_QUEUED && !closed) {
                wait();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
