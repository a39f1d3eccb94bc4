package org.gleba.interop.ir;

/**
 * What a texture holds at each position.
 *
 * @param channels 1 to 4
 * @param scaled whether sampling gives integers as floats from 0, or from -1 if they are signed, to 1
 */
public record TexelFormat(Scalar channel, int channels, boolean scaled) {
    public static final int MAX_CHANNELS = 4;

    /** Whether textures can be made of it. */
    public static boolean isChannel(Scalar type) {
        return type == Scalar.F16 || type == Scalar.F32 || (type.isInteger() && type.size() <= Integer.BYTES);
    }

    public static boolean canScale(Scalar type) {
        return type.isInteger() && type.size() < Integer.BYTES;
    }

    public DType dtype() {
        return dtypeOf(channel);
    }

    /** A value of that type for each channel. */
    public DType dtypeOf(Scalar lane) {
        return channels == 1 ? lane : new VectorType(lane, channels);
    }

    public boolean readsIntegers() {
        return channel.isInteger() && !scaled;
    }

    /** The type in which a hardware sampler gives a channel. */
    public Scalar register() {
        return !readsIntegers() ? Scalar.F32 : channel.isSigned() ? Scalar.I32 : Scalar.U32;
    }

    public TexelFormat withChannels(int count) {
        return new TexelFormat(channel, count, scaled);
    }
}
