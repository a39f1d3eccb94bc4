package org.gleba.interop.cuda;

import static org.gleba.interop.cuda.CudaStatus.check;

import java.lang.foreign.Arena;
import org.gleba.interop.backend.DriverImage;
import org.gleba.interop.backend.DriverResource;
import org.gleba.interop.backend.ImageSize;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.cuda.bindings.CudaArrays;
import org.gleba.interop.cuda.bindings.CudaGraphics;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/** A CUDA array, with the texture and surface objects through which kernels reach it. */
final class CudaImage implements DriverImage {
    private static final String MAKE = "make a texture";

    // The sizes of the driver's structures in 64-bit slots, and the places of the fields that are used.
    private static final int ARRAY_DESC_SLOTS = 5;
    private static final int RESOURCE_DESC_SLOTS = 18;
    private static final int TEXTURE_DESC_SLOTS = 13;
    private static final int COPY_SLOTS = 25;
    private static final int COPY_SOURCE = 0;
    private static final int COPY_TARGET = 11;
    private static final int COPY_EXTENT = 22;
    private static final int SIDE_TYPE = 4;
    private static final int SIDE_DEVICE = 6;
    private static final int SIDE_ARRAY = 7;
    private static final int SIDE_PITCH = 9;
    private static final int SIDE_HEIGHT = 10;

    private final CudaContext context;
    private final ImageSize size;
    private final long rowBytes;
    private final boolean writable;
    private final boolean ownsArray;
    private final long array;
    private final long texture;
    private long surface;

    CudaImage(CudaContext context, TexelFormat format, ImageSize size, @Nullable Sampling sampling, boolean writable) {
        this(context, new DriverResource.Texels(format, size, sampling), writable, 0);
    }

    /** {@code given} is an array that something else owns, or 0 for a new one. */
    private CudaImage(CudaContext context, DriverResource.Texels texels, boolean writable, long given) {
        this.context = context;
        this.size = texels.size();
        this.writable = writable;
        TexelFormat format = texels.format();
        Sampling sampling = texels.sampling();
        rowBytes = size.width() * format.dtype().size();
        ownsArray = given == 0;
        context.enter();
        try (Arena arena = Arena.ofConfined()) {
            Slots out = new Slots(arena, 1);
            if (ownsArray) {
                check(CudaArrays.cuArray3DCreate_v2(out.address(0), arrayDescriptor(format, arena)), MAKE);
            }
            array = ownsArray ? out.get(0) : given;
            int status = sampling == null
                    ? Cuda.CUDA_SUCCESS
                    : CudaArrays.cuTexObjectCreate(
                            out.address(0), resource(arena), textureDescriptor(format, sampling, arena), 0);
            if (status != Cuda.CUDA_SUCCESS) {
                destroyArray();
                throw CudaStatus.error(status, MAKE);
            }
            texture = sampling == null ? 0 : out.get(0);
        }
    }

    /** The image of a mapped graphics resource. Where {@code unverified}, the array may not be what is claimed. */
    static CudaImage over(CudaContext context, long array, DriverResource.Texels texels, boolean unverified) {
        if (unverified) {
            requireHolds(array, texels);
        }
        return new CudaImage(context, texels, true, array);
    }

    private static void requireHolds(long array, DriverResource.Texels texels) {
        try (Arena arena = Arena.ofConfined()) {
            Slots found = new Slots(arena, ARRAY_DESC_SLOTS);
            check(CudaGraphics.cuArray3DGetDescriptor_v2(found.address(0), array), "describe a graphics resource");
            ImageSize size = texels.size();
            TexelFormat format = texels.format();
            long height = Math.max(found.get(1), 1);
            long depth = Math.max(found.get(2), 1);
            if (found.get(0) != size.width() || height != size.height() || depth != size.depth()) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "the resource is " + found.get(0) + " wide, " + height + " high and " + depth
                                + " deep, which is not the shape that was given");
            } else if (found.get(3) != pair(channelFormat(format.channel()), format.channels())) {
                throw new GlebaError(ErrorKind.TYPE, "the resource's texels are not " + format.dtype());
            }
        }
    }

    private void destroyArray() {
        if (ownsArray) {
            CudaArrays.cuArrayDestroy(array);
        }
    }

    private long arrayDescriptor(TexelFormat format, Arena arena) {
        Slots descriptor = new Slots(arena, ARRAY_DESC_SLOTS);
        descriptor.set(1, size.axes() > 1 ? size.height() : 0);
        descriptor.set(2, size.axes() > 2 ? size.depth() : 0);
        descriptor.set(3, pair(channelFormat(format.channel()), format.channels()));
        descriptor.set(4, writable ? CudaArrays.CUDA_ARRAY3D_SURFACE_LDST : 0);
        return descriptor.set(0, size.width());
    }

    private static int channelFormat(Scalar channel) {
        return switch (channel) {
            case U8 -> CudaArrays.CU_AD_FORMAT_UNSIGNED_INT8;
            case U16 -> CudaArrays.CU_AD_FORMAT_UNSIGNED_INT16;
            case U32 -> CudaArrays.CU_AD_FORMAT_UNSIGNED_INT32;
            case I8 -> CudaArrays.CU_AD_FORMAT_SIGNED_INT8;
            case I16 -> CudaArrays.CU_AD_FORMAT_SIGNED_INT16;
            case I32 -> CudaArrays.CU_AD_FORMAT_SIGNED_INT32;
            case F16 -> CudaArrays.CU_AD_FORMAT_HALF;
            default -> CudaArrays.CU_AD_FORMAT_FLOAT;
        };
    }

    private long resource(Arena arena) {
        Slots descriptor = new Slots(arena, RESOURCE_DESC_SLOTS);
        descriptor.set(1, array);
        return descriptor.set(0, CudaArrays.CU_RESOURCE_TYPE_ARRAY);
    }

    private static long textureDescriptor(TexelFormat format, Sampling sampling, Arena arena) {
        Slots descriptor = new Slots(arena, TEXTURE_DESC_SLOTS);
        int filter = sampling.linear() ? CudaArrays.CU_TR_FILTER_MODE_LINEAR : CudaArrays.CU_TR_FILTER_MODE_POINT;
        int flags = (format.readsIntegers() ? CudaArrays.CU_TRSF_READ_AS_INTEGER : 0)
                | (sampling.normalized() ? CudaArrays.CU_TRSF_NORMALIZED_COORDINATES : 0);
        descriptor.set(1, pair(addressMode(sampling, 2), filter));
        descriptor.set(2, flags);
        return descriptor.set(0, pair(addressMode(sampling, 0), addressMode(sampling, 1)));
    }

    /** An axis that the texture lacks is clamped, so that no border is blended in along it. */
    private static int addressMode(Sampling sampling, int axis) {
        return switch (axis < sampling.wraps().size() ? sampling.wraps().get(axis) : Sampling.Wrap.CLAMP) {
            case CLAMP -> CudaArrays.CU_TR_ADDRESS_MODE_CLAMP;
            case BORDER -> CudaArrays.CU_TR_ADDRESS_MODE_BORDER;
            case REPEAT -> CudaArrays.CU_TR_ADDRESS_MODE_WRAP;
            case MIRROR -> CudaArrays.CU_TR_ADDRESS_MODE_MIRROR;
        };
    }

    /** Two neighbouring 32-bit fields. */
    private static long pair(int first, int second) {
        return (long) second << Integer.SIZE | Integer.toUnsignedLong(first);
    }

    @Override
    public long handle() {
        return texture;
    }

    @Override
    public long surface() {
        if (!writable) {
            throw new GlebaError(ErrorKind.VALUE, "the texture is too large for a CUDA surface");
        } else if (surface == 0) {
            context.enter();
            try (Arena arena = Arena.ofConfined()) {
                Slots out = new Slots(arena, 1);
                check(CudaArrays.cuSurfObjectCreate(out.address(0), resource(arena)), "make a surface");
                surface = out.get(0);
            }
        }
        return surface;
    }

    @Override
    public void copyFrom(long stream, long memory, long offset) {
        copy(stream, memory + offset, COPY_SOURCE, COPY_TARGET);
    }

    @Override
    public void copyInto(long stream, long memory, long offset) {
        copy(stream, memory + offset, COPY_TARGET, COPY_SOURCE);
    }

    private void copy(long stream, long address, int memorySide, int arraySide) {
        context.enter();
        try (Arena arena = Arena.ofConfined()) {
            Slots copy = new Slots(arena, COPY_SLOTS);
            copy.set(memorySide + SIDE_TYPE, CudaArrays.CU_MEMORYTYPE_DEVICE);
            copy.set(memorySide + SIDE_DEVICE, address);
            copy.set(memorySide + SIDE_PITCH, rowBytes);
            copy.set(memorySide + SIDE_HEIGHT, size.height());
            copy.set(arraySide + SIDE_TYPE, CudaArrays.CU_MEMORYTYPE_ARRAY);
            copy.set(arraySide + SIDE_ARRAY, array);
            copy.set(COPY_EXTENT, rowBytes);
            copy.set(COPY_EXTENT + 1, size.height());
            copy.set(COPY_EXTENT + 2, size.depth());
            check(CudaArrays.cuMemcpy3DAsync_v2(copy.address(0), stream), "copy a texture");
        }
    }

    @Override
    public void close() {
        context.enter();
        if (surface != 0) {
            CudaArrays.cuSurfObjectDestroy(surface);
        }
        if (texture != 0) {
            CudaArrays.cuTexObjectDestroy(texture);
        }
        destroyArray();
    }
}
