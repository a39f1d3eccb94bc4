package org.gleba.interop.gpu;

import java.util.Arrays;
import org.gleba.interop.backend.DriverTextures;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.ir.VectorType;
import org.jspecify.annotations.Nullable;

/** What a texture can be, and what a device's hardware can do with one. */
public final class TextureRules {
    private static final int MAX_AXES = 3;

    /** Where there is no hardware to set a limit. An {@code f32} still tells such an axis's texel centres apart. */
    private static final long MAX_EXTENT = 1 << 22;

    private TextureRules() {}

    /** The number of axes of a texture of the buffer, whose last axis may be its {@code channels}. */
    public static int axesOf(Buffer source, boolean channels) {
        int axes = source.rank() - (channels ? 1 : 0);
        if (axes < 1 || axes > MAX_AXES) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a texture has one to three axes" + (channels ? " before its channels" : "")
                            + ", but the buffer's shape is " + Shapes.describe(source.shape),
                    axes == MAX_AXES + 1 && !channels ? "channels: true takes the last axis as the channels" : null);
        } else if (source.size() == 0) {
            throw new GlebaError(
                    ErrorKind.VALUE, "a texture cannot be empty, but the shape is " + Shapes.describe(source.shape));
        }
        return axes;
    }

    /** The number of axes of a texture of that shape. */
    public static int axesOf(long[] shape) {
        if (shape.length < 1 || shape.length > MAX_AXES) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a texture has one to three axes, but the shape is " + Shapes.describe(shape),
                    shape.length > MAX_AXES ? "channels go in the dtype, such as u8x4" : null);
        } else if (Shapes.checkedSize(shape) == 0) {
            throw new GlebaError(
                    ErrorKind.VALUE, "a texture cannot be empty, but the shape is " + Shapes.describe(shape));
        }
        return shape.length;
    }

    /** The format of a texture of such elements, with integers left as they are. */
    public static TexelFormat formatOf(DType dtype) {
        int lanes = dtype instanceof VectorType vector ? vector.lanes() : 1;
        if (!((dtype instanceof VectorType vector ? vector.element() : dtype) instanceof Scalar channel)
                || !TexelFormat.isChannel(channel)
                || lanes > TexelFormat.MAX_CHANNELS) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "a texture cannot hold " + dtype,
                    "it holds f32, f16 or integers of up to 32 bits, or vectors of up to four; convert with .astype(f32)");
        }
        return new TexelFormat(channel, lanes, false);
    }

    /** Likewise for a texture of the buffer, whose last axis may be its {@code channels}. */
    public static TexelFormat formatOf(Buffer source, boolean channels) {
        TexelFormat format = formatOf(source.dtype());
        if (!channels) {
            return format;
        } else if (format.channels() > 1) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "the lanes of " + source.dtype() + " are its channels already",
                    "leave out channels: true");
        }
        long count = source.extent(source.rank() - 1);
        if (count > TexelFormat.MAX_CHANNELS) {
            throw new GlebaError(ErrorKind.VALUE, "a texture has one to four channels, not " + count);
        }
        return format.withChannels((int) count);
    }

    static void requireFits(long[] shape, @Nullable DriverTextures hardware, Device device) {
        long[] limits = new long[shape.length];
        Arrays.fill(limits, MAX_EXTENT);
        limits = hardware == null ? limits : hardware.maxShape(shape.length);
        for (int axis = 0; axis < shape.length; axis++) {
            if (shape[axis] > Math.min(limits[axis], MAX_EXTENT)) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "the shape " + Shapes.describe(shape) + " is too large for a texture on " + device.id(),
                        "the largest is " + Shapes.describe(limits));
            }
        }
    }

    /** The format of the image that holds such texels, if the device has one. */
    static @Nullable TexelFormat stored(TexelFormat format, int axes, DriverTextures hardware) {
        if (format.channels() != 3 && hardware.holds(format, axes)) {
            return format;
        }
        TexelFormat padded = format.withChannels(TexelFormat.MAX_CHANNELS);
        return hardware.holds(padded, axes) ? padded : null;
    }

    /** Why the hardware cannot sample like this, if it cannot. */
    static @Nullable GlebaError obstacle(TexelFormat format, Sampling sampling, DriverTextures hardware) {
        if (sampling.linear() && format.readsIntegers()) {
            return new GlebaError(
                    ErrorKind.VALUE,
                    "a hardware sampler cannot blend integers",
                    "make the texture with filter: \"nearest\""
                            + (TexelFormat.canScale(format.channel()) ? " or scaled: true" : ", or of floats"));
        } else if (!sampling.wrapsAlike() && !hardware.wrapsEachAxis()) {
            return new GlebaError(
                    ErrorKind.VALUE, "this device's samplers wrap all axes alike", "give the texture one wrap:");
        }
        return obstacle(sampling);
    }

    /** Why no hardware can sample like this, whatever the format, if none can. */
    public static @Nullable GlebaError obstacle(Sampling sampling) {
        return sampling.repeatsInTexels()
                ? new GlebaError(
                        ErrorKind.VALUE,
                        "a hardware sampler repeats and mirrors only with coordinates from 0 to 1",
                        "add normalized: true")
                : null;
    }
}
