package org.gleba.interop.opencl;

import static org.gleba.interop.opencl.OpenClStatus.check;

import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.backend.DriverImage;
import org.gleba.interop.backend.DriverTextures;
import org.gleba.interop.backend.ImageSize;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.loader.Slots;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.gleba.interop.opencl.bindings.OpenClImages;
import org.jspecify.annotations.Nullable;

/** Textures as OpenCL images, and the samplers that modules' kernels take. */
final class OpenClTextures implements DriverTextures {
    /** What limits a shape of one, two and three axes. */
    private static final int[][] LIMITS = {
        {OpenClImages.CL_DEVICE_IMAGE2D_MAX_WIDTH},
        {OpenClImages.CL_DEVICE_IMAGE2D_MAX_HEIGHT, OpenClImages.CL_DEVICE_IMAGE2D_MAX_WIDTH},
        {
            OpenClImages.CL_DEVICE_IMAGE3D_MAX_DEPTH,
            OpenClImages.CL_DEVICE_IMAGE3D_MAX_HEIGHT,
            OpenClImages.CL_DEVICE_IMAGE3D_MAX_WIDTH
        }
    };

    private static final int[] KINDS = {
        OpenClImages.CL_MEM_OBJECT_IMAGE1D, OpenClImages.CL_MEM_OBJECT_IMAGE2D, OpenClImages.CL_MEM_OBJECT_IMAGE3D
    };

    /** The size of a {@code cl_image_desc}, which starts with the kind, width, height and depth. */
    private static final int DESCRIPTOR_SLOTS = 9;

    private final OpenClDevice device;
    private final long context;
    private final Buffers buffers;

    /** The {@code cl_image_format}s that the device has, by the number of axes. */
    private final Map<Integer, Set<Long>> formats = new HashMap<>();

    private final Map<Sampling, Long> samplers = new HashMap<>();

    OpenClTextures(OpenClDevice device, long context, Buffers buffers) {
        this.device = device;
        this.context = context;
        this.buffers = buffers;
    }

    static boolean existOn(OpenClDevice device) {
        return Info.device(device.handle()).number(OpenClImages.CL_DEVICE_IMAGE_SUPPORT) != 0;
    }

    @Override
    public long[] maxShape(int axes) {
        long[] limits = new long[axes];
        Arrays.setAll(limits, axis -> Info.device(device.handle()).number(LIMITS[axes - 1][axis]));
        return limits;
    }

    @Override
    public boolean holds(TexelFormat format, int axes) {
        // PoCL lists halves with one channel, but its sampler reads them as nonsense.
        if (device.isPocl() && format.channel() == Scalar.F16 && format.channels() < TexelFormat.MAX_CHANNELS) {
            return false;
        }
        return formats.computeIfAbsent(axes, this::listFormats).contains(imageFormat(format));
    }

    private Set<Long> listFormats(int axes) {
        try (Arena arena = Arena.ofConfined()) {
            Slots count = new Slots(arena, 1);
            queryFormats(axes, 0, 0, count.address(0));
            Set<Long> known = new HashSet<>();
            if (count.getInt(0) > 0) {
                Slots list = new Slots(arena, count.getInt(0));
                queryFormats(axes, count.getInt(0), list.address(0), 0);
                for (int i = 0; i < count.getInt(0); i++) {
                    known.add(list.get(i));
                }
            }
            return known;
        }
    }

    private void queryFormats(int axes, int room, long list, long count) {
        int status = OpenClImages.clGetSupportedImageFormats(
                context, OpenCl.CL_MEM_READ_WRITE, KINDS[axes - 1], room, list, count);
        check(status, "list the device's image formats");
    }

    /** The two fields of a {@code cl_image_format}. */
    private static long imageFormat(TexelFormat format) {
        int order = switch (format.channels()) {
            case 1 -> OpenClImages.CL_R;
            case 2 -> OpenClImages.CL_RG;
            default -> OpenClImages.CL_RGBA;
        };
        boolean scaled = format.scaled();
        long type = switch (format.channel()) {
            case U8 -> scaled ? OpenClImages.CL_UNORM_INT8 : OpenClImages.CL_UNSIGNED_INT8;
            case U16 -> scaled ? OpenClImages.CL_UNORM_INT16 : OpenClImages.CL_UNSIGNED_INT16;
            case I8 -> scaled ? OpenClImages.CL_SNORM_INT8 : OpenClImages.CL_SIGNED_INT8;
            case I16 -> scaled ? OpenClImages.CL_SNORM_INT16 : OpenClImages.CL_SIGNED_INT16;
            case U32 -> OpenClImages.CL_UNSIGNED_INT32;
            case I32 -> OpenClImages.CL_SIGNED_INT32;
            case F16 -> OpenClImages.CL_HALF_FLOAT;
            default -> OpenClImages.CL_FLOAT;
        };
        return type << Integer.SIZE | order;
    }

    @Override
    public boolean wrapsEachAxis() {
        return false;
    }

    @Override
    public boolean imagesCarrySampling() {
        return false;
    }

    @Override
    public DriverImage create(TexelFormat format, long[] shape, @Nullable Sampling sampling) {
        ImageSize size = ImageSize.of(shape);
        long bytes = size.texels() * format.dtype().size();
        buffers.requireRoomFor(bytes);
        try (Arena arena = Arena.ofConfined()) {
            Slots descriptor = new Slots(arena, DESCRIPTOR_SLOTS);
            descriptor.set(0, KINDS[size.axes() - 1]);
            descriptor.set(1, size.width());
            descriptor.set(2, size.height());
            descriptor.set(3, size.depth());
            Slots slots = new Slots(arena, 2);
            long image = OpenClImages.clCreateImage(
                    context,
                    OpenCl.CL_MEM_READ_WRITE,
                    slots.set(1, imageFormat(format)),
                    descriptor.address(0),
                    0,
                    slots.address(0));
            check(slots.getInt(0), "make a texture");
            buffers.adopt(image, bytes);
            return new OpenClImage(buffers, image, size);
        }
    }

    @Override
    public long sampler(Sampling sampling) {
        return samplers.computeIfAbsent(sampling, this::createSampler);
    }

    private long createSampler(Sampling sampling) {
        int address = switch (sampling.wraps().getFirst()) {
            case CLAMP -> OpenClImages.CL_ADDRESS_CLAMP_TO_EDGE;
            case BORDER -> OpenClImages.CL_ADDRESS_CLAMP;
            case REPEAT -> OpenClImages.CL_ADDRESS_REPEAT;
            case MIRROR -> OpenClImages.CL_ADDRESS_MIRRORED_REPEAT;
        };
        int filter = sampling.linear() ? OpenClImages.CL_FILTER_LINEAR : OpenClImages.CL_FILTER_NEAREST;
        try (Arena arena = Arena.ofConfined()) {
            Slots status = new Slots(arena, 1);
            long sampler = OpenClImages.clCreateSampler(
                    context, sampling.normalized() ? 1 : 0, address, filter, status.address(0));
            check(status.getInt(0), "make a sampler");
            return sampler;
        }
    }

    void close() {
        for (long sampler : samplers.values()) {
            OpenClImages.clReleaseSampler(sampler);
        }
    }
}
