package org.gleba.interop.gpu;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A driver's stream, and how far it is known to have come. Times are {@link Timeline} ticks. */
final class Queue {
    final long handle;
    /** For each other queue, the last of its work that this one has been told to wait for. */
    final Map<Queue, Long> awaited = new HashMap<>();

    long issued;
    long completed;
    /** The fault slots that work on this queue may have filled. */
    long suspects;

    int sinceCheckpoint;

    @Nullable
    Marker checkpoint;

    /** The event by which a script last asked whether the queue is done. */
    @Nullable
    Marker probe;

    Queue(long handle) {
        this.handle = handle;
    }

    void dropProbe() {
        if (probe != null) {
            probe.release();
            probe = null;
        }
    }

    boolean isIdle() {
        return completed >= issued;
    }
}
