package org.gleba.interop.gpu;

import org.gleba.interop.backend.MemoryKind;
import org.jspecify.annotations.Nullable;

/**
 * Memory from the driver, and the queued work that last touched it. That history stays with the block in the pool, so
 * its next owner is ordered after its last one, and closing a buffer never waits.
 */
final class Block {
    /** Beyond so many reads or writes, the finished ones are forgotten and the others are joined. */
    private static final int MOST_TOUCHES = 128;

    /** Changes only where a twin is mapped anew. */
    long handle;

    final long bytes;
    final MemoryKind kind;

    final History<Queue> history = new History<>();

    /** The tick of the latest write to any of it. */
    long writtenAt;

    /** Runs before work on it is queued, where another context has the same memory. */
    @Nullable
    Runnable beforeUse;

    @Nullable
    Registration registration;

    /** Where a graphics API has the same bytes. */
    @Nullable
    Twin twin;

    /** Whether another process may have it. */
    boolean shared;

    /** Whether it stands for all the memory that is borrowed from other libraries. */
    boolean foreign;
    /** How many times other libraries have it just now. */
    int loans;
    /** The fault slots that any allocation of it has depended on while it was borrowed or lent. */
    long suspects;

    /** Counts the writes, and whatever else may let its bytes change. */
    long version;

    @Nullable
    Unsent unsent;

    /** Where it is known that the whole history is one queue's, which has nothing there to wait for. */
    @Nullable
    Queue onlyUser;

    private int crowdedAt = MOST_TOUCHES;

    Block(long handle, long bytes, MemoryKind kind) {
        this.handle = handle;
        this.bytes = bytes;
        this.kind = kind;
    }

    /** Whether another library of this process has it too. */
    boolean isExchanged() {
        return foreign || loans > 0;
    }

    void sendUnsent() {
        if (unsent != null) {
            unsent.send(this);
            unsent = null;
        }
    }

    /** Comes before anything that the timeline does not see can reach the bytes. */
    void publish() {
        sendUnsent();
        version++;
    }

    void prepare() {
        if (twin != null) {
            twin.claim();
        }
        sendUnsent();
        if (beforeUse != null) {
            beforeUse.run();
        }
    }

    /** The queue's latest operation, which follows all that it conflicts with, uses these bytes. */
    void note(Queue queue, Span span, boolean written) {
        if (written) {
            version++;
            writtenAt = queue.issued;
        }
        if (span.isEmpty()) {
            return;
        }
        if (written) {
            history.addWrite(span, queue, queue.issued);
        } else if (!history.reads.renew(span, queue, queue.issued)) {
            history.reads.removeWithin(span, queue);
            history.reads.add(span, queue, queue.issued);
        }
        int touches = history.reads.size() + history.writes.size();
        if (queue != onlyUser) {
            onlyUser = touches == 1 ? queue : null;
        }
        if (touches > crowdedAt) {
            thinOut(history.reads);
            thinOut(history.writes);
            // Each queue keeps at least one, and a script may have any number of streams.
            crowdedAt = Math.max(MOST_TOUCHES, (history.reads.size() + history.writes.size()) * 5 / 4);
        }
    }

    private static void thinOut(Touches<Queue> touches) {
        for (int i = touches.size() - 1; i >= 0; i--) {
            if (touches.owner(i).completed >= touches.tick(i)) {
                touches.remove(i);
            }
        }
        if (touches.size() > MOST_TOUCHES / 4) {
            touches.joinNeighbours();
        }
    }

    /** The queue of the latest write that is remembered. */
    @Nullable
    Queue writer() {
        Touches<Queue> writes = history.writes;
        int latest = 0;
        for (int i = 1; i < writes.size(); i++) {
            latest = writes.tick(i) > writes.tick(latest) ? i : latest;
        }
        return writes.size() == 0 ? null : writes.owner(latest);
    }

    boolean isBeingRead() {
        return anyUnfinished(history.reads);
    }

    boolean isBeingWritten() {
        return anyUnfinished(history.writes);
    }

    private static boolean anyUnfinished(Touches<Queue> touches) {
        for (int i = 0; i < touches.size(); i++) {
            if (touches.owner(i).completed < touches.tick(i)) {
                return true;
            }
        }
        return false;
    }
}
