package org.gleba.interop.graphics;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import org.gleba.interop.foreign.ShaderParameter;
import org.gleba.interop.foreign.ShaderVariable;
import org.gleba.interop.gpu.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * What a script asks to draw.
 *
 * @param uniforms bytes for a value or a block, a {@link Buffer} for storage, a {@link Texture} for a sampler or image
 * @param restart whether the index with all bits set starts a new strip
 * @param first the first vertex, or the first index if there are indices
 * @param count of those; {@link #ALL} for the rest
 * @param instances {@link #ALL} for as many as the attributes have
 */
public record Draw(
        RenderProgram program,
        Primitive mode,
        List<Input> inputs,
        Map<ShaderParameter, Object> uniforms,
        @Nullable Buffer indices,
        boolean restart,
        long first,
        long count,
        long instances,
        Raster raster) {
    public static final long ALL = -1;

    /** Where an attribute gets its values. */
    public sealed interface Input {
        ShaderVariable attribute();
    }

    /**
     * A row of the buffer for each vertex or instance.
     *
     * @param scaled whether 8- and 16-bit integers become floats up to 1
     */
    public record Rows(ShaderVariable attribute, Buffer buffer, boolean perInstance, boolean scaled) implements Input {}

    /** The same value for all, in the layout of the attribute's type. */
    public record Constant(ShaderVariable attribute, MemorySegment bytes) implements Input {}
}
