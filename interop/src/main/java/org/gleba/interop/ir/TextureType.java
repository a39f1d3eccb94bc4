package org.gleba.interop.ir;

/**
 * What a kernel is specialised on in a texture.
 *
 * @param wide whether offsets among its texels need 64 bits
 * @param hardware whether the device's sampler reads it, rather than code that loads and blends its texels
 */
public record TextureType(TexelFormat format, Sampling sampling, boolean wide, boolean hardware) {
    public int axes() {
        return sampling.wraps().size();
    }

    /** Its texels as a buffer in C order. */
    public BufferType texels() {
        return new BufferType(format.dtype(), axes(), true, wide ? BufferType.Reach.WIDE : BufferType.Reach.NARROW);
    }

    /** Reads like "a texture of f32[,]". */
    public String describe() {
        return "a texture of " + BufferType.describe(format.dtype(), axes());
    }
}
