package org.gleba.interop.backend;

import java.util.Map;

/** What a context can do with memory beyond plain ranges. The rules of {@link DriverContext} hold here too. */
public interface DriverMemory {
    /**
     * Whether {@link #copy} takes this, and is about as fast at it as a kernel. {@code overBus} says that a side is not
     * the device's own memory.
     */
    boolean suitsCopy(Box box, Box.Place into, Box.Place from, boolean overBus);

    /** The two places do not overlap. */
    void copy(long stream, Box box, Box.Place into, Box.Place from);

    /** Whether {@link #fill} takes this, and is no slower at it than a kernel. */
    default boolean suitsFill(Box box, Box.Place place) {
        return false;
    }

    /** The pattern is as for {@link DriverContext#fill}. */
    default void fill(long stream, Box box, Box.Place place, int pattern, int width) {
        throw new UnsupportedOperationException("no box suits a fill here");
    }

    /** Gives a memory handle for the host's own bytes. It starts out handed to the device. */
    long register(long address, long bytes);

    /** Lets the host use registered memory, on which no work is queued. */
    default void handToHost(long memory, long bytes) {}

    /** Undoes {@link #handToHost}. */
    default void handToDevice(long memory, long address) {}

    /** The memory is handed to the host, and stays so. */
    void unregister(long memory, long address);

    /** What the driver knows of the memory at an offset, under snake_case names: longs, booleans and strings. */
    default Map<String, Object> attributes(long memory, long offset) {
        return Map.of();
    }
}
