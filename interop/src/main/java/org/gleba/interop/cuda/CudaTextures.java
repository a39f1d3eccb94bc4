package org.gleba.interop.cuda;

import java.util.Arrays;
import org.gleba.interop.backend.DriverImage;
import org.gleba.interop.backend.DriverTextures;
import org.gleba.interop.backend.ImageSize;
import org.gleba.interop.cuda.bindings.CudaArrays;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/** Textures as CUDA arrays. */
final class CudaTextures implements DriverTextures {
    /** The attributes that limit a shape of one, two and three axes. */
    private static final int[][] TEXTURE_LIMITS = {
        {CudaArrays.CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH},
        {CudaArrays.CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT, CudaArrays.CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH
        },
        {
            CudaArrays.CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH,
            CudaArrays.CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT,
            CudaArrays.CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH
        }
    };

    private static final int[][] SURFACE_LIMITS = {
        {CudaArrays.CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH},
        {CudaArrays.CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT, CudaArrays.CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH
        },
        {
            CudaArrays.CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH,
            CudaArrays.CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_HEIGHT,
            CudaArrays.CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH
        }
    };

    private final CudaContext context;

    CudaTextures(CudaContext context) {
        this.context = context;
    }

    @Override
    public long[] maxShape(int axes) {
        return limits(TEXTURE_LIMITS[axes - 1]);
    }

    private long[] limits(int[] attributes) {
        long[] limits = new long[attributes.length];
        Arrays.setAll(limits, axis -> context.device().attribute(attributes[axis]));
        return limits;
    }

    @Override
    public boolean holds(TexelFormat format, int axes) {
        return true;
    }

    @Override
    public boolean wrapsEachAxis() {
        return true;
    }

    @Override
    public boolean imagesCarrySampling() {
        return true;
    }

    @Override
    public DriverImage create(TexelFormat format, long[] shape, @Nullable Sampling sampling) {
        long[] limits = limits(SURFACE_LIMITS[shape.length - 1]);
        boolean writable = true;
        for (int axis = 0; axis < shape.length; axis++) {
            writable &= shape[axis] <= limits[axis];
        }
        return new CudaImage(context, format, ImageSize.of(shape), sampling, writable);
    }
}
