package org.gleba.interop.gpu;

import java.util.concurrent.Executor;
import org.gleba.interop.backend.DriverGraphics;
import org.gleba.interop.backend.DriverResource;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/** Makes buffers and textures of a context out of an application's Direct3D resources, which it still owns. */
public final class Direct3d {
    /** Direct3D's objects belong to no thread. */
    private static final Executor HERE = Runnable::run;

    private final DeviceContext context;
    private final int version;
    private final long pointer;

    /** {@code pointer} is to an {@code IDirect3DResource9}, an {@code ID3D10Resource} or an {@code ID3D11Resource}. */
    public Direct3d(DeviceContext context, long version, long pointer) {
        if (version < 9 || version > 11) {
            throw new GlebaError(ErrorKind.VALUE, "the version of Direct3D is 9, 10 or 11, not " + version);
        } else if (pointer <= 0) {
            throw new GlebaError(ErrorKind.VALUE, pointer + " is not a pointer to a Direct3D resource");
        }
        this.context = context;
        this.version = (int) version;
        this.pointer = pointer;
    }

    /** The start of a vertex, index or other buffer. */
    public Buffer buffer(DType dtype, long[] shape) {
        long bytes = sizeOf(dtype, shape);
        context.enter();
        try {
            DriverResource resource = register(null);
            MappedTwin twin = inspect(resource, bytes, () -> {
                if (resource.bytes() < bytes) {
                    throw new GlebaError(
                            ErrorKind.VALUE,
                            "the Direct3D resource has " + resource.bytes() + " bytes, but the shape needs " + bytes);
                }
            });
            Allocation allocation = new Allocation(context, twin.block, twin::close);
            context.known.add(allocation);
            return new Buffer(allocation, dtype, shape, Shapes.strides(shape), 0, true);
        } finally {
            context.exit();
        }
    }

    /** The first level of a texture or a surface, which has exactly that format and shape. */
    public Texture texture(TexelFormat format, Sampling sampling, long[] shape) {
        long bytes = sizeOf(format.dtype(), shape);
        context.enter();
        try {
            DriverResource.Texels texels = Texture.texelsOf(context, format, sampling, shape);
            if (texels == null) {
                throw unavailable();
            } else if (!texels.format().equals(format)) {
                throw new GlebaError(ErrorKind.TYPE, "a Direct3D texture is shared with 1, 2 or 4 channels");
            }
            DriverResource resource = register(texels);
            MappedTwin twin = inspect(resource, bytes, () -> {});
            Image.Given image = new Image.Given(resource.image(), twin.block, twin::close);
            Texture texture = new Texture(context, format, sampling, shape, image);
            context.known.add(texture);
            return texture;
        } finally {
            context.exit();
        }
    }

    private static long sizeOf(DType dtype, long[] shape) {
        long bytes = Shapes.checkedProduct(Shapes.checkedSize(shape), dtype.size(), shape);
        if (bytes == 0) {
            throw new GlebaError(ErrorKind.VALUE, "no element of the Direct3D resource would be imported");
        }
        return bytes;
    }

    private DriverResource register(DriverResource.@Nullable Texels texels) {
        DriverGraphics driver = context.driver.graphics();
        DriverResource resource = driver == null ? null : driver.registerDirect3d(version, pointer, texels);
        if (resource == null) {
            throw unavailable();
        }
        return resource;
    }

    /** Only a mapped resource tells whether it is what it is said to be. */
    private MappedTwin inspect(DriverResource resource, long bytes, Runnable check) {
        MappedTwin twin = new MappedTwin(context, new Block(0, bytes, MemoryKind.DEVICE), 0, resource, HERE);
        try {
            twin.claim();
            check.run();
            twin.giveBack(context.defaultStream().queue);
            return twin;
        } catch (RuntimeException failure) {
            twin.close();
            throw failure;
        }
    }

    private GlebaError unavailable() {
        return new GlebaError(
                ErrorKind.DEVICE,
                context.device().id() + " cannot take a resource of Direct3D " + version + " here",
                "that needs a CUDA device on Windows");
    }
}
