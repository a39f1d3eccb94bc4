package org.gleba.interop.backend;

import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** What a driver knows about a compiled kernel. Its context's rule about threads holds for it too. */
public interface KernelFacts {
    /** The attribute that holds the most threads of a block. */
    String MAX_BLOCK = "max_block";
    /** The attribute that holds the bytes of shared memory that the kernel declares. */
    String SHARED_MEMORY = "shared_memory";
    /** The attribute that holds the most bytes of shared memory that a launch can add. */
    String MAX_DYNAMIC_SHARED = "max_dynamic_shared";
    /** The attribute that holds the bytes of memory that each thread has to itself, beyond its registers. */
    String PRIVATE_MEMORY = "private_memory";
    /** The attribute that holds the number that a good block's threads are a multiple of. */
    String BLOCK_MULTIPLE = "block_multiple";

    /** A new map, under snake_case names, the five above among them: longs, booleans and strings. */
    SequencedMap<String, Object> attributes();

    /** The block that keeps the device busiest. {@code sharedBytes} is within the kernel's limit. */
    int suggestedBlock(int sharedBytes);

    /** Both arguments are within the kernel's limits. Null if the driver cannot tell. */
    @Nullable
    Occupancy occupancy(int block, int sharedBytes);

    /** A device that has no such choices ignores them. */
    default void prefer(Preferences preferences) {}

    /** How many blocks one compute unit holds at once, and what part of its room for threads they fill. */
    record Occupancy(int blocksPerUnit, double fraction) {
        /** A processor's core runs one block after another. */
        public static final Occupancy OF_A_CORE = new Occupancy(1, 1);
    }
}
