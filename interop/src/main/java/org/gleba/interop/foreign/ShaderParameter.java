package org.gleba.interop.foreign;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a GLSL program is given: a uniform, a block, a sampler or an image. As a kernel's parameter it has the
 * words of a {@link ForeignType.Value}, a {@link ForeignType.Pointer} or a {@link ForeignType.Image}.
 *
 * @param aliases a block's other names
 * @param type for a block, a struct of its members
 * @param slot its binding point or unit; for a plain uniform, its number among those
 * @param active false if the driver found that it is not used
 * @param initial the value that a uniform's declaration gives it
 */
public record ShaderParameter(
        String name,
        List<String> aliases,
        Kind kind,
        ShaderType type,
        boolean readOnly,
        int slot,
        boolean active,
        @Nullable MemorySegment initial)
        implements ForeignType {
    public enum Kind {
        VALUE,
        /** A uniform block. */
        BLOCK,
        STORAGE,
        /** The atomic counters of one binding point. */
        COUNTERS,
        SAMPLER,
        IMAGE
    }

    public boolean takesBuffer() {
        return kind == Kind.STORAGE || kind == Kind.COUNTERS;
    }

    public boolean takesTexture() {
        return kind == Kind.SAMPLER || kind == Kind.IMAGE;
    }

    @Override
    public int words() {
        return takesBuffer() ? 3 : takesTexture() ? 1 : (int) Math.ceilDiv(type.size(), Long.BYTES);
    }

    /** Parameters are keys at every draw, and a type can be large. */
    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public String toString() {
        String constant = readOnly && kind != Kind.SAMPLER ? "const " : "";
        if (!(type instanceof ShaderType.Struct block) || kind == Kind.VALUE) {
            return takesTexture() ? constant + type : type.toString();
        } else if (kind == Kind.BLOCK) {
            return block.body();
        } else if (block.fields().size() > 1) {
            return constant + block.body() + "*";
        }
        ShaderType only = block.fields().getFirst().type();
        return constant + (only instanceof ShaderType.Array array && array.length() == 0 ? array.element() : only)
                + "*";
    }
}
