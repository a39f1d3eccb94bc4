package org.gleba.interop.graphics;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Graphics;
import org.gleba.interop.gpu.Loan;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.gpu.Texture;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/**
 * Targets to draw into, with a stencil and perhaps a depth. Each operation is one piece of GL work, under the lock of
 * the context, which is also what guards this object's state.
 */
public final class Canvas implements AutoCloseable {
    public static final TexelFormat RGBA8 = new TexelFormat(Scalar.U8, 4, true);

    private final Graphics graphics;
    private final Settings settings;
    /** Empty if it has targets of its own. */
    private final List<Texture> textures;

    private final DrawLimits limits;
    private final Framebuffers framebuffers;
    private final Graphics.Resource resource;
    private final IndexGuard guard;
    private final Blitter blitter;
    private boolean stencilUsed;

    /** One sample means no multisampling. */
    public record Settings(int width, int height, int samples, boolean depth, List<TexelFormat> formats) {
        public static Settings plain(int width, int height, int samples, boolean depth) {
            return new Settings(width, height, samples, depth, List.of(RGBA8));
        }
    }

    private Canvas(Graphics graphics, Settings settings, List<Texture> textures) {
        this.graphics = graphics;
        this.settings = settings;
        this.textures = textures;
        GlSession session = graphics.session();
        limits = graphics.call(() -> DrawLimits.of(session));
        CanvasRules.requireFits(settings, limits);
        framebuffers = new Framebuffers(session, settings);
        guard = new IndexGuard(graphics);
        blitter = new Blitter(graphics);
        framebuffers.alsoDelete(guard::delete);
        framebuffers.alsoDelete(blitter::delete);
        resource = graphics.track(this, framebuffers::delete);
    }

    /** It starts as transparent black, with a depth of 1. */
    public static Canvas create(DeviceContext context, Settings settings) {
        return new Canvas(context.graphics(), settings, List.of()).start(context.defaultStream());
    }

    /** Draws into textures, whose row 0 is its bottom. They keep their texels unless it is multisampled. */
    public static Canvas over(
            List<Texture> textures, int width, int height, int samples, boolean depth, Stream stream) {
        Settings settings = new Settings(width, height, samples, depth, CanvasRules.formatsOf(textures, width, height));
        return new Canvas(stream.context().graphics(), settings, List.copyOf(textures)).start(stream);
    }

    private Canvas start(Stream stream) {
        List<Loan> loans = loans(true);
        try {
            use(loans, stream, () -> {
                framebuffers.create(settings, loans);
                framebuffers.bind();
                for (int i = 0;
                        (textures.isEmpty() || settings.samples > 1)
                                && i < formats().size();
                        i++) {
                    framebuffers.clearColor(i, new double[4]);
                }
                framebuffers.clearDepth(1);
                framebuffers.clearStencil();
                finishDrawing();
            });
        } catch (GlebaError failure) {
            close();
            throw failure;
        }
        return this;
    }

    public DeviceContext context() {
        return graphics.context();
    }

    public Settings settings() {
        return settings;
    }

    public int width() {
        return settings.width;
    }

    public int height() {
        return settings.height;
    }

    /** The driver may give more than were asked for. */
    public int samples() {
        return framebuffers.samples();
    }

    public List<TexelFormat> formats() {
        return settings.formats;
    }

    /**
     * @param color null leaves the colors alone, as a null {@code depth} does the depth
     * @param target null for all
     */
    public void clear(double @Nullable [] color, @Nullable Integer target, @Nullable Float depth, Stream stream) {
        requireOpen();
        int from = target == null ? 0 : CanvasRules.requireTarget(settings, target);
        int to = color == null ? from : target == null ? formats().size() : from + 1;
        for (int i = from; color != null && i < to; i++) {
            CanvasRules.requireColor(formats().get(i), color);
        }
        if (depth != null && !settings.depth) {
            throw noDepth();
        }
        drawWith(loans(true), stream, () -> {
            for (int i = from; color != null && i < to; i++) {
                framebuffers.clearColor(i, color);
            }
            if (depth != null) {
                framebuffers.clearDepth(depth);
            }
            if (stencilUsed) {
                framebuffers.clearStencil();
                stencilUsed = false;
            }
        });
    }

    public void draw(Draw draw, Stream stream) {
        requireOpen();
        draw.program().requireUsableIn(context());
        draw.raster().requireSuits(settings, limits);
        int targets = draw.program().targetsIn(settings, draw.raster().blend() != null);
        List<Loan> loans = loans(true);
        DrawCall call = new DrawCall(draw, textures, loans);
        if (!call.isEmpty()) {
            drawWith(loans, stream, () -> only(targets, () -> call.run(guard, height())));
        }
    }

    /** A target that no shader writes would otherwise get unknown values. */
    private void only(int targets, Runnable work) {
        int all = (1 << formats().size()) - 1;
        if (targets == all) {
            work.run();
            return;
        }
        framebuffers.drawInto(targets);
        try {
            work.run();
        } finally {
            framebuffers.drawInto(all);
        }
    }

    /** Row 0 of the texture goes to the top. */
    public void blit(Texture source, Blit blit, Stream stream) {
        requireOpen();
        CanvasRules.requireNoFeedback(textures, source, "the source");
        CanvasRules.requirePicture(source, "the source of a blit");
        Loan loan = Loan.read(source);
        blit(List.of(loan), loan::name, source.type().format(), blit, stream);
    }

    /** The buffer is a picture. */
    public void blit(Buffer source, Blit blit, Stream stream) {
        requireOpen();
        source.requireUsableIn(context());
        TexelFormat target = formats().get(CanvasRules.requireTarget(settings, blit.target()));
        blitter.stage(source, target, stream, staged -> blit(staged, blit, stream));
    }

    /** Takes the source's first target. */
    public void blit(Canvas source, Blit blit, Stream stream) {
        requireOpen();
        source.requireOpen();
        CanvasRules.requireSameContext("a canvas", source.context(), context());
        if (source == this) {
            throw new GlebaError(ErrorKind.VALUE, "a canvas cannot be blitted onto itself", "blit what .read() gives");
        } else if (!source.textures.isEmpty()) {
            CanvasRules.requireNoFeedback(textures, source.textures.getFirst(), "the source");
        }
        IntSupplier texture = () -> {
            source.requireOpen();
            return source.framebuffers.resolvedTexture(0);
        };
        blit(source.loans(false), texture, source.formats().getFirst(), blit.flipped(), stream);
    }

    private void blit(List<Loan> sources, IntSupplier texture, TexelFormat format, Blit blit, Stream stream) {
        TexelFormat target = formats().get(CanvasRules.requireTarget(settings, blit.target()));
        Raster raster = blit.raster();
        raster.requireSuits(settings, limits);
        Blitter.requireSuits(format, target, blit);
        List<Loan> loans = loans(true);
        loans.addAll(sources);
        drawWith(loans, stream, () -> {
            int name = texture.getAsInt();
            raster.apply(height(), false);
            try {
                only(1 << blit.target(), () -> blitter.draw(name, format, target, blit));
            } finally {
                raster.undo(false);
            }
        });
    }

    /** A new buffer of a target, as [height, width, channels], or with none of the depth, as [height, width]. */
    public Buffer read(OptionalInt target, Stream stream) {
        requireOpen();
        Buffer pixels = new Readback(settings, target).allocate(context());
        try {
            read(target, pixels, stream);
        } catch (GlebaError failure) {
            pixels.close();
            throw failure;
        }
        return pixels;
    }

    /** The top row comes first. */
    public void read(OptionalInt target, Buffer into, Stream stream) {
        requireOpen();
        into.requireUsableIn(context());
        Readback readback = new Readback(settings, target);
        TexelFormat packed = readback.packingFor(into);
        Loan loan = Loan.overwritten(into);
        List<Loan> loans = loans(false);
        loans.add(loan);
        use(loans, stream, () -> {
            guard.settle();
            readback.run(graphics.session(), framebuffers, packed, loan);
        });
    }

    /**
     * Runs GL work with this bound as the draw framebuffer, and the viewport over all of it. Blending, culling and the
     * depth, stencil and scissor tests are off, and the work leaves them so.
     */
    public void paint(Stream stream, Runnable work) {
        drawWith(loans(true), stream, () -> {
            stencilUsed = true;
            only(1, work);
        });
    }

    /** Refuses a color that the first target cannot hold, and a target of whole numbers, which paint cannot mix with. */
    public void requirePaintable(double[] color) {
        CanvasRules.requireBlendable(formats().getFirst());
        CanvasRules.requireColor(formats().getFirst(), color);
    }

    /** Runs GL work that is given the name of a single-sampled framebuffer, which reads from the first target. */
    public void expose(Stream stream, IntConsumer work) {
        use(loans(false), stream, () -> work.accept(framebuffers.resolved(0)));
    }

    private void drawWith(List<Loan> loans, Stream stream, Runnable work) {
        use(loans, stream, () -> {
            framebuffers.bind();
            work.run();
            finishDrawing();
        });
    }

    /** Anything may use the textures next. */
    private void finishDrawing() {
        if (!textures.isEmpty()) {
            framebuffers.resolve();
        }
    }

    private void use(List<Loan> loans, Stream stream, Runnable work) {
        requireOpen();
        graphics.use(loans, stream, () -> {
            requireOpen();
            guard.poll();
            work.run();
        });
    }

    private List<Loan> loans(boolean written) {
        List<Loan> loans = new ArrayList<>();
        for (Texture texture : textures) {
            if (texture.isClosed()) {
                throw texture.closedError("a texture that the canvas draws into");
            }
            loans.add(written ? Loan.updated(texture) : Loan.read(texture));
        }
        return loans;
    }

    static GlebaError noDepth() {
        return new GlebaError(ErrorKind.VALUE, "the canvas has no depth", "make it with depth: true");
    }

    public boolean isClosed() {
        return resource.isClosed() || context().isClosed();
    }

    public void requireOpen() {
        if (isClosed()) {
            throw new GlebaError(
                    ErrorKind.CLOSED, "the canvas is closed", context().isClosed() ? "its context was closed" : null);
        }
    }

    /** The textures that it draws into stay open. */
    @Override
    public void close() {
        resource.close();
        blitter.closeStage();
    }
}
