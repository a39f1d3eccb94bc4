package org.gleba.interop.backend;

import java.util.Map;

/** What a driver tells of a context, and lets one change. The context's rule about threads holds for it too. */
public interface ContextFacts {
    /** The bytes of the device's memory that could still be allocated. */
    long freeMemory();

    /** Under snake_case names, in the order to show them: longs and strings. */
    default Map<String, Object> attributes() {
        return Map.of();
    }

    /** Those that the device has. */
    default Map<Limit, Long> limits() {
        return Map.of();
    }

    /** False if the device has no such limit to set. A value that it refuses is a {@code value} error. */
    default boolean setLimit(Limit limit, long value) {
        return false;
    }

    /** For the kernels that have none of their own. There is no carve-out among them. */
    default void prefer(Preferences preferences) {}
}
