package org.gleba.interop.gpu;

import java.util.Arrays;
import org.gleba.interop.backend.DriverResource;
import org.gleba.interop.backend.DriverTextures;
import org.gleba.interop.backend.ImageSize;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlDriver;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.ir.TextureType;
import org.jspecify.annotations.Nullable;

/**
 * Texels of one to three axes, and a way to sample them.
 *
 * <p>It has up to two copies. The <em>image</em> is for the hardware's sampler and for modules' kernels, and exists
 * where the device has images. The <em>texels</em> are a buffer, which Gleba kernels index, since an OpenCL 1.2 kernel
 * cannot both read and write an image. That is made when first needed, and either copy is refreshed only when used.
 * So is the {@link TextureTwin} that OpenGL draws with, where the image is not its own.
 */
public final class Texture implements AutoCloseable {
    private final DeviceContext context;
    private final TextureType type;
    private final long[] shape;
    private final @Nullable Image image;
    private @Nullable Buffer texels;
    private @Nullable TextureTwin twin;
    private Reclaimer.@Nullable Ticket twinTicket;
    private final Freshness actual = new Freshness();
    private volatile boolean closed;

    /** The caller holds the lock. Its image is a new one unless it is {@code given}; its contents are unknown. */
    Texture(DeviceContext context, TexelFormat format, Sampling sampling, long[] shape, Image.@Nullable Given given) {
        this.context = context;
        this.shape = shape;
        DriverResource.Texels stored = texelsOf(context, format, sampling, shape);
        boolean wide = Shapes.checkedSize(shape) >= Integer.MAX_VALUE;
        type = new TextureType(format, sampling, wide, stored != null && stored.sampling() != null);
        if (stored == null) {
            image = null;
        } else {
            // A shader samples by the texture's settings even where a kernel has to do that in software.
            Sampling settings = context.driver instanceof GlDriver ? sampling : stored.sampling();
            Image.Given made = given != null ? given : Image.create(context, stored.format(), settings, shape);
            image = new Image(context, made, type, stored.format(), shape);
        }
    }

    /** What the image of such a texture is, if the context's device has one. */
    static DriverResource.@Nullable Texels texelsOf(
            DeviceContext context, TexelFormat format, Sampling sampling, long[] shape) {
        DriverTextures hardware = context.driver.textures();
        TextureRules.requireFits(shape, hardware, context.device());
        TexelFormat stored = hardware == null ? null : TextureRules.stored(format, shape.length, hardware);
        if (hardware == null || stored == null) {
            return null;
        }
        boolean samples = TextureRules.obstacle(format, sampling, hardware) == null;
        return new DriverResource.Texels(stored, ImageSize.of(shape), samples ? sampling : null);
    }

    /** A copy of the buffer, which has that format. If it has more axes than the sampling, its last is the channels. */
    public static Texture of(Buffer source, TexelFormat format, Sampling sampling, Stream stream) {
        DeviceContext context = source.context();
        context.enter();
        try {
            long[] shape = Arrays.copyOf(source.shape, sampling.wraps().size());
            Texture texture = new Texture(context, format, sampling, shape, null);
            try {
                texture.write(source, stream);
            } catch (GlebaError failure) {
                texture.close();
                throw failure;
            }
            return texture;
        } finally {
            context.exit();
        }
    }

    public DeviceContext context() {
        return context;
    }

    public TextureType type() {
        return type;
    }

    /** The texture's own array, which must not be changed. */
    public long[] shape() {
        return shape;
    }

    /** Replaces all texels. The buffer has the texture's dtype and shape, or its channels on a last axis. */
    public void write(Buffer source, Stream stream) {
        context.enter();
        try {
            requireOpen();
            source.requireUsableIn(context);
            requireLike(source);
            if (image == null) {
                Channels.copy(ownTexels(), source, type, stream);
            } else {
                image.write(source, stream);
            }
            freshness().imageStale = false;
            freshness().texelsStale = image != null;
            if (!noteInRecording(true) && twin != null) {
                twin.verify();
                twin.noteWritten();
            }
        } finally {
            context.exit();
        }
    }

    public void write(Texture source, Stream stream) {
        requireOpen();
        source.requireUsableIn(context);
        try (Buffer contents = source.toBuffer(false, stream)) {
            write(contents, stream);
        }
    }

    private void requireLike(Buffer source) {
        TexelFormat format = type.format();
        boolean channels = source.rank() > shape.length && source.dtype() instanceof Scalar;
        DType dtype = channels ? format.channel() : format.dtype();
        long[] wanted = channels ? shapeWithChannels() : shape;
        if (!source.dtype().equals(dtype)) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "cannot write " + source.dtype() + " elements to " + type.describe(),
                    source.dtype().leaves().size() == dtype.leaves().size()
                            ? "convert them with .astype(" + dtype + ")"
                            : "the buffer needs the texture's channels, as a vector's lanes or on a last axis");
        } else if (!Arrays.equals(source.shape, wanted)) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "cannot write the shape " + Shapes.describe(source.shape) + " to a texture that takes "
                            + Shapes.describe(wanted));
        }
    }

    private long[] shapeWithChannels() {
        long[] longer = Arrays.copyOf(shape, shape.length + 1);
        longer[shape.length] = type.format().channels();
        return longer;
    }

    /** A new buffer of the texels; with {@code channels}, of scalars with the channels on a last axis. */
    public Buffer toBuffer(boolean channels, Stream stream) {
        context.enter();
        try {
            requireOpen();
            claim(false, stream);
            TexelFormat format = type.format();
            Buffer result = channels
                    ? Buffer.allocate(context, format.channel(), shapeWithChannels())
                    : Buffer.allocate(context, format.dtype(), shape);
            if (image != null && freshness().texelsStale) {
                image.read(result, stream);
            } else {
                Channels.copy(result, ownTexels(), type, stream);
            }
            return result;
        } finally {
            context.exit();
        }
    }

    /** Recorded work has not run, so a recording keeps its own account of the copies. */
    private Freshness freshness() {
        Tape tape = context.tape();
        return tape == null ? actual : changeBy(tape).after;
    }

    private Freshness.Change changeBy(Tape tape) {
        return tape.textures.computeIfAbsent(this, _ -> new Freshness.Change(actual));
    }

    /** Gives whether the use is only being recorded. */
    private boolean noteInRecording(boolean written) {
        Tape tape = context.tape();
        if (tape != null) {
            changeBy(tape).writes |= written;
        }
        return tape != null;
    }

    /** Refreshes the copies that a graph's work counts on. That work follows under the same hold of the lock. */
    void beforeReplay(Freshness.Change change, Stream stream) {
        requireOpen();
        if (image != null && !change.before.imageStale) {
            image(false, stream);
        }
        if (image != null && !change.before.texelsStale) {
            texels(false, stream);
        }
        claim(change.writes, stream);
        freshness().become(change.after);
    }

    /** Takes over what OpenGL has drawn into the twin. */
    private void claim(boolean written, Stream stream) {
        if (noteInRecording(written)) {
            return;
        }
        if (twin != null && twin.fetch(this, stream)) {
            freshness().imageStale = true;
            freshness().texelsStale = false;
        }
        if (twin != null && written) {
            twin.noteWritten();
        }
    }

    void attach(TextureTwin copy, Reclaimer.Ticket ticket) {
        twin = copy;
        twinTicket = ticket;
    }

    @Nullable
    TextureTwin twin() {
        return twin;
    }

    /** Its image's, where a graphics API has that. */
    @Nullable
    Twin imageTwin() {
        return image == null ? null : image.twin();
    }

    /** Whether its image is an object of a graphics API. */
    boolean isGraphicsImage() {
        return image != null && (image.twin() != null || context.driver instanceof GlDriver);
    }

    boolean isOpenGlImage() {
        Twin other = imageTwin();
        return other == null ? isGraphicsImage() : other.name != 0;
    }

    Buffer ownTexels() {
        if (texels == null) {
            texels = Buffer.allocate(context, type.format().dtype(), shape);
        }
        return texels;
    }

    /** Something of the texture's shape, for a launch that touches neither copy. */
    Buffer outline() {
        return image == null ? ownTexels() : image.proxy;
    }

    /** The texels, up to date, for a launch that follows under the same hold of the context's lock. */
    Buffer texels(boolean written, Stream stream) {
        claim(written, stream);
        if (image != null && freshness().texelsStale) {
            image.read(ownTexels(), stream);
            freshness().texelsStale = false;
        }
        freshness().imageStale |= written;
        return ownTexels();
    }

    /** As {@link #texels}. A launch that needs both asks for this first. */
    Image image(boolean written, Stream stream) {
        claim(written, stream);
        if (image == null) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    context.device().id() + " has no images of " + type.format().dtype());
        } else if (freshness().imageStale) {
            image.write(ownTexels(), stream);
            freshness().imageStale = false;
        }
        freshness().texelsStale |= written;
        return image;
    }

    public boolean isClosed() {
        return closed || context.isClosed();
    }

    public void requireOpen() {
        if (isClosed()) {
            throw closedError("the texture");
        }
    }

    /** {@code subject} names this texture for the user. */
    public GlebaError closedError(String subject) {
        return new GlebaError(ErrorKind.CLOSED, subject + " is closed", closed ? null : "its context was closed");
    }

    void requireUsableIn(DeviceContext wanted) {
        requireOpen();
        if (context != wanted) {
            throw Errors.foreign("a texture", context, wanted);
        }
    }

    /** Waits for the queued work that uses its image. */
    @Override
    public void close() {
        if (context.enterIfOpen()) {
            try {
                context.known.beforeClosing(this);
                closed = true;
                if (twinTicket != null) {
                    twinTicket.release();
                }
                if (texels != null) {
                    texels.close();
                }
                if (image != null) {
                    image.proxy.close();
                }
            } finally {
                context.exit();
            }
        }
    }
}
