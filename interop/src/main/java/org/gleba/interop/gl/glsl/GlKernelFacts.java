package org.gleba.interop.gl.glsl;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.gleba.interop.backend.KernelFacts;
import org.jspecify.annotations.Nullable;

/** OpenGL tells nothing about a compiled program, so these come from the device and the kernel's declarations. */
record GlKernelFacts(int maxBlock, int blockMultiple, long sharedBytes, long privateBytes) implements KernelFacts {
    private static final int USUAL_BLOCK = 256;

    @Override
    public SequencedMap<String, Object> attributes() {
        SequencedMap<String, Object> attributes = new LinkedHashMap<>();
        attributes.put(MAX_BLOCK, (long) maxBlock);
        attributes.put(BLOCK_MULTIPLE, (long) blockMultiple);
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
    public @Nullable Occupancy occupancy(int block, int dynamicBytes) {
        return null;
    }
}
