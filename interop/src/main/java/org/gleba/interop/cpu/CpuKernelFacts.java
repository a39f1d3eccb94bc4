package org.gleba.interop.cpu;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.gleba.interop.backend.KernelFacts;

/** What a kernel takes on the processor, where the size of a block hardly matters. */
record CpuKernelFacts(long sharedBytes, long privateBytes) implements KernelFacts {
    private static final int USUAL_BLOCK = 256;

    @Override
    public SequencedMap<String, Object> attributes() {
        SequencedMap<String, Object> attributes = new LinkedHashMap<>();
        attributes.put(MAX_BLOCK, (long) CpuDevice.MAX_BLOCK);
        attributes.put(BLOCK_MULTIPLE, 1L);
        attributes.put(SHARED_MEMORY, sharedBytes);
        attributes.put(MAX_DYNAMIC_SHARED, 0L);
        attributes.put(PRIVATE_MEMORY, privateBytes);
        return attributes;
    }

    @Override
    public int suggestedBlock(int dynamicBytes) {
        return USUAL_BLOCK;
    }

    @Override
    public Occupancy occupancy(int block, int dynamicBytes) {
        return Occupancy.OF_A_CORE;
    }
}
