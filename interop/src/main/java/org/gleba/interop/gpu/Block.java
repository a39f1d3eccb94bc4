package org.gleba.interop.gpu;

import java.util.HashMap;
import java.util.Map;
import org.gleba.interop.backend.MemoryKind;
import org.jspecify.annotations.Nullable;

/**
 * Memory from the driver, and the queued work that last touched it. That history stays with the block in the pool, so
 * its next owner is ordered after its last one, and closing a buffer never waits.
 */
final class Block {
    /** Changes only where a twin is mapped anew. */
    long handle;

    final long bytes;
    final MemoryKind kind;

    @Nullable
    Queue writer;

    long writtenAt;

    /** The latest queue to read it since that write. Earlier ones, which are rare, are in the map. */
    @Nullable
    Queue reader;

    long readAt;

    @Nullable
    Map<Queue, Long> earlierReaders;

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

    /** Counts the writes, and whatever else may let its bytes change. */
    long version;

    @Nullable
    Unsent unsent;

    Block(long handle, long bytes, MemoryKind kind) {
        this.handle = handle;
        this.bytes = bytes;
        this.kind = kind;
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

    void noteRead(Queue queue, long tick) {
        if (reader != null && reader != queue && reader.completed < readAt) {
            if (earlierReaders == null) {
                earlierReaders = new HashMap<>();
            }
            earlierReaders.entrySet().removeIf(read -> read.getKey().completed >= read.getValue());
            earlierReaders.put(reader, readAt);
        }
        reader = queue;
        readAt = tick;
    }

    void noteWrite(Queue queue, long tick) {
        version++;
        writer = queue;
        writtenAt = tick;
        reader = null;
        earlierReaders = null;
    }
}
