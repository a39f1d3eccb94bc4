package org.gleba.interop.backend;

import java.util.List;
import java.util.function.LongConsumer;

/** Work that the driver has prepared to run as a whole. Its context's rule about threads holds for it too. */
public interface DriverGraph {
    /**
     * One piece of the work.
     *
     * @param issue queues it on the stream that it is given, without waiting for anything
     * @param after the places of the earlier nodes that must finish first
     * @param generated whether it does nothing but launch a {@link DriverKernel}
     */
    record Node(LongConsumer issue, List<Integer> after, boolean generated) {}

    /** A back end's way to make them. */
    interface Builder {
        DriverGraph build(List<Node> nodes);
    }

    void launch(long stream);

    /** Runs that are queued still finish. */
    void close();
}
