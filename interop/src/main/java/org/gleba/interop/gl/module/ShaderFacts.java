package org.gleba.interop.gl.module;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.gleba.interop.backend.KernelFacts;
import org.jspecify.annotations.Nullable;

/** What a compute shader's source says of it. OpenGL itself tells nothing of registers or occupancy. */
record ShaderFacts(int block, long sharedBytes) implements KernelFacts {
    @Override
    public SequencedMap<String, Object> attributes() {
        SequencedMap<String, Object> attributes = new LinkedHashMap<>();
        attributes.put(MAX_BLOCK, (long) block);
        attributes.put(SHARED_MEMORY, sharedBytes);
        attributes.put(MAX_DYNAMIC_SHARED, 0L);
        attributes.put(PRIVATE_MEMORY, 0L);
        attributes.put(BLOCK_MULTIPLE, (long) block);
        return attributes;
    }

    @Override
    public int suggestedBlock(int dynamicBytes) {
        return block;
    }

    @Override
    public @Nullable Occupancy occupancy(int threads, int dynamicBytes) {
        return null;
    }
}
