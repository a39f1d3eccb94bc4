package org.gleba.interop.gpu;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverGraphics;
import org.gleba.interop.backend.DriverImage;
import org.gleba.interop.backend.DriverResource;
import org.gleba.interop.backend.DriverTextures;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.base.GlTypes;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/** Makes buffers and textures of a context out of OpenGL's objects. The caller holds the context's lock. */
final class GlObjects {
    private final Graphics graphics;
    private final DeviceContext context;
    private final DriverContext gl;

    /** Of the objects that a value of the context stands for. */
    final Set<Integer> bufferNames = new HashSet<>();

    final Set<Integer> textureNames = new HashSet<>();

    GlObjects(Graphics graphics, DriverContext gl) {
        this.graphics = graphics;
        this.context = graphics.context();
        this.gl = gl;
    }

    /** A buffer whose contents are unknown. */
    Buffer allocate(DType dtype, long[] shape, boolean share) {
        long bytes = Shapes.checkedProduct(Shapes.checkedSize(shape), dtype.size(), shape);
        if (bytes == 0) {
            return Buffer.allocate(context, dtype, shape);
        }
        int name = context.pool.takeOutside(bytes, () -> (int) gl.allocate(bytes, MemoryKind.DEVICE));
        Runnable delete = () -> {
            context.pool.giveOutside(bytes);
            gl.free(name, MemoryKind.DEVICE);
        };
        try {
            return wrap(name, dtype, shape, share, delete);
        } catch (RuntimeException failure) {
            delete.run();
            throw failure;
        }
    }

    /** The first bytes of an OpenGL buffer. {@code last} runs when the context has let go of it. */
    Buffer wrap(int name, DType dtype, long[] shape, boolean share, Runnable last) {
        long bytes = Shapes.checkedSize(shape) * dtype.size();
        DriverResource resource = share ? register(driver -> driver.registerBuffer(name)) : null;
        Twin twin;
        if (graphics.isHome()) {
            twin = new Twin(context, new Block(name, bytes, MemoryKind.DEVICE), name);
        } else if (resource != null) {
            twin = new MappedTwin(context, new Block(0, bytes, MemoryKind.DEVICE), name, resource, graphics.host);
        } else {
            // The bytes count as used once, for OpenGL's side.
            twin = new CopiedTwin(graphics, context.pool.take(0, bytes, MemoryKind.DEVICE), name, bytes);
        }
        Pool pool = context.pool;
        bufferNames.add(name);
        Runnable release = () -> {
            twin.close();
            if (twin instanceof CopiedTwin) {
                pool.give(twin.block, 0);
            }
            bufferNames.remove(name);
            last.run();
        };
        Allocation allocation = new Allocation(context, twin.block, 0, bytes, () -> graphics.dispose(release));
        context.stats.allocations++;
        return new Buffer(allocation, dtype, shape, Shapes.strides(shape), 0, true);
    }

    private @Nullable DriverResource register(Function<DriverGraphics, @Nullable DriverResource> how) {
        DriverGraphics driver = context.driver.graphics();
        GlSession session = graphics.session();
        if (driver == null || !driver.reaches(session.nativeContext().handle())) {
            return null;
        }
        return session.<@Nullable DriverResource>call(() -> {
            DriverResource resource = how.apply(driver);
            // A driver that refuses may have tripped over OpenGL on its way.
            session.failed();
            return resource;
        });
    }

    /** A texture whose contents are unknown. */
    Texture allocate(TexelFormat format, Sampling sampling, long[] shape, boolean share) {
        TexelFormat stored = stored(format, shape);
        if (graphics.isHome()) {
            return new Texture(context, format, sampling, shape, null);
        }
        TextureRules.requireFits(shape, context.driver.textures(), context.device());
        long bytes = Shapes.checkedSize(shape) * stored.dtype().size();
        DriverImage image = create(stored, sampling, shape);
        Runnable delete = () -> {
            context.pool.giveOutside(bytes);
            image.close();
        };
        try {
            return wrap(image, format, sampling, shape, share, delete);
        } catch (RuntimeException failure) {
            delete.run();
            throw failure;
        }
    }

    /** A texture over an OpenGL image. {@code last} runs when the context has let go of it. */
    Texture wrap(DriverImage image, TexelFormat format, Sampling sampling, long[] shape, boolean share, Runnable last) {
        int name = (int) image.handle();
        TexelFormat stored = stored(format, shape);
        DriverResource.Texels texels = Texture.texelsOf(context, format, sampling, shape);
        int target = GlTypes.textureTarget(shape.length);
        DriverResource resource = share && texels != null && texels.format().equals(stored)
                ? register(driver -> driver.registerTexture(name, target, texels))
                : null;
        if (resource == null && !graphics.isHome()) {
            Texture texture = new Texture(context, format, sampling, shape, null);
            attach(texture, image, stored, last);
            return texture;
        }
        Block block = new Block(name, Shapes.checkedSize(shape) * stored.dtype().size(), MemoryKind.DEVICE);
        Twin twin = resource == null
                ? new Twin(context, block, name)
                : new MappedTwin(context, block, name, resource, graphics.host);
        textureNames.add(name);
        Runnable release = () -> {
            twin.close();
            textureNames.remove(name);
            last.run();
        };
        Image.Given given =
                new Image.Given(resource == null ? image : resource.image(), block, () -> graphics.dispose(release));
        return new Texture(context, format, sampling, shape, given);
    }

    /** Gives an ordinary texture a copy in OpenGL. */
    TextureTwin duplicate(Texture texture) {
        TexelFormat stored = stored(texture.type().format(), texture.shape());
        long bytes = Shapes.checkedSize(texture.shape()) * stored.dtype().size();
        DriverImage image = create(stored, texture.type().sampling(), texture.shape());
        return attach(texture, image, stored, () -> {
            context.pool.giveOutside(bytes);
            image.close();
        });
    }

    private TextureTwin attach(Texture texture, DriverImage image, TexelFormat stored, Runnable last) {
        TextureTwin twin = new TextureTwin(graphics, image, stored);
        textureNames.add(twin.name());
        Runnable release = () -> {
            textureNames.remove(twin.name());
            last.run();
        };
        texture.attach(twin, context.reclaimer.track(texture, () -> graphics.dispose(release)));
        return twin;
    }

    private DriverImage create(TexelFormat stored, Sampling sampling, long[] shape) {
        long bytes = Shapes.checkedSize(shape) * stored.dtype().size();
        return context.pool.takeOutside(bytes, () -> hardware().create(stored, shape, sampling));
    }

    private TexelFormat stored(TexelFormat format, long[] shape) {
        TextureRules.requireFits(shape, hardware(), graphics.device());
        TexelFormat stored = TextureRules.stored(format, shape.length, hardware());
        if (stored == null) {
            throw new GlebaError(ErrorKind.TYPE, "OpenGL has no textures of " + format.dtype());
        }
        return stored;
    }

    private DriverTextures hardware() {
        return Objects.requireNonNull(gl.textures());
    }
}
