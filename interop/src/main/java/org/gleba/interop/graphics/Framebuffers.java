package org.gleba.interop.graphics;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.base.GlTypes;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.gl.bindings.GlDrawing;
import org.gleba.interop.gpu.Loan;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;

/** The OpenGL objects behind a canvas. All of it runs inside GL work. */
final class Framebuffers {
    private static final int COLOR = GlDrawing.GL_COLOR_ATTACHMENT0;
    private static final int DEPTH_FORMAT = GlDrawing.GL_DEPTH32F_STENCIL8;

    private final GlSession session;
    private final int width;
    private final int height;
    private final List<TexelFormat> formats;
    private final Deque<Runnable> deletions = new ArrayDeque<>();

    /** Single-sampled framebuffers that reading passes through, made when first needed. */
    private final Map<Spare, Integer> spares = new HashMap<>();

    /** The single-sampled texture of each target. */
    private final int[] textures;

    private int drawn;
    /** The same as {@link #drawn} unless that is multisampled. */
    private int resolved;

    private int samples = 1;
    private boolean unresolved;

    private record Spare(int format, boolean upright) {}

    Framebuffers(GlSession session, Canvas.Settings settings) {
        this.session = session;
        width = settings.width();
        height = settings.height();
        formats = settings.formats();
        textures = new int[formats.size()];
    }

    /** {@code given} are the textures to draw into, if there are any. After a failure it must still be deleted. */
    void create(Canvas.Settings settings, List<Loan> given) {
        resolved = framebuffer();
        drawn = settings.samples() > 1 ? framebuffer() : resolved;
        for (int i = 0; i < textures.length; i++) {
            int format = internalFormat(formats.get(i));
            textures[i] = given.isEmpty() ? texture(format) : given.get(i).name();
            GlDrawing.glNamedFramebufferTexture(resolved, COLOR + i, textures[i], 0);
            if (drawn != resolved) {
                attach(drawn, COLOR + i, format, settings.samples());
            }
        }
        attach(
                drawn,
                settings.depth() ? GlDrawing.GL_DEPTH_STENCIL_ATTACHMENT : GlDrawing.GL_STENCIL_ATTACHMENT,
                settings.depth() ? DEPTH_FORMAT : GlDrawing.GL_STENCIL_INDEX8,
                settings.samples());
        session.check("make a canvas of " + width + " by " + height + " pixels");
        drawInto((1 << textures.length) - 1);
        requireComplete(drawn);
        requireComplete(resolved);
    }

    /** Three channels are kept as four. */
    private static int internalFormat(TexelFormat format) {
        return GlTypes.internalFormat(format.channels() == 3 ? format.withChannels(4) : format);
    }

    private int framebuffer() {
        int name = session.out(out -> GlDrawing.glCreateFramebuffers(1, out));
        deletions.push(() -> GlDrawing.glDeleteFramebuffers(1, session.in(name)));
        return name;
    }

    private int texture(int format) {
        int name = session.out(out -> GlDrawing.glCreateTextures(Gl.GL_TEXTURE_2D, 1, out));
        deletions.push(() -> GlDrawing.glDeleteTextures(1, session.in(name)));
        GlDrawing.glTextureStorage2D(name, 1, format, width, height);
        return name;
    }

    private void attach(int framebuffer, int attachment, int format, int wantedSamples) {
        if (wantedSamples > 1) {
            requireSamples(format, wantedSamples);
        }
        int name = session.out(out -> GlDrawing.glCreateRenderbuffers(1, out));
        deletions.push(() -> GlDrawing.glDeleteRenderbuffers(1, session.in(name)));
        GlDrawing.glNamedRenderbufferStorageMultisample(
                name, wantedSamples > 1 ? wantedSamples : 0, format, width, height);
        GlDrawing.glNamedFramebufferRenderbuffer(framebuffer, attachment, GlDrawing.GL_RENDERBUFFER, name);
        samples = Math.max(
                samples,
                session.out(out ->
                        GlDrawing.glGetNamedRenderbufferParameteriv(name, GlDrawing.GL_RENDERBUFFER_SAMPLES, out)));
    }

    private void requireSamples(int format, int wanted) {
        int most = session.out(out ->
                GlDrawing.glGetInternalformativ(GlDrawing.GL_RENDERBUFFER, format, GlDrawing.GL_SAMPLES, 1, out));
        if (wanted > most) {
            throw new GlebaError(
                    ErrorKind.VALUE, "such a canvas has at most " + Math.max(most, 1) + " samples here, not " + wanted);
        }
    }

    private static void requireComplete(int framebuffer) {
        int status = GlDrawing.glCheckNamedFramebufferStatus(framebuffer, GlDrawing.GL_DRAW_FRAMEBUFFER);
        if (status != GlDrawing.GL_FRAMEBUFFER_COMPLETE) {
            String why = switch (status) {
                case GlDrawing.GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT -> "the driver cannot draw into one of its targets";
                case GlDrawing.GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE -> "its targets differ in their samples";
                default -> "the driver cannot combine its targets";
            };
            throw new GlebaError(ErrorKind.DEVICE, "the canvas is incomplete: " + why, "try other dtypes");
        }
    }

    /** The driver may have rounded it up. */
    int samples() {
        return samples;
    }

    /** Chooses, by a bit for each, the targets that draws change. */
    void drawInto(int targets) {
        MemorySegment list = session.scratch((long) textures.length * Integer.BYTES);
        for (int i = 0; i < textures.length; i++) {
            list.setAtIndex(ValueLayout.JAVA_INT, i, (targets >> i & 1) == 0 ? GlDrawing.GL_NONE : COLOR + i);
        }
        GlDrawing.glNamedFramebufferDrawBuffers(drawn, textures.length, list.address());
    }

    void bind() {
        GlDrawing.glBindFramebuffer(GlDrawing.GL_DRAW_FRAMEBUFFER, drawn);
        GlDrawing.glViewport(0, 0, width, height);
        unresolved = drawn != resolved;
    }

    void clearColor(int target, double[] color) {
        Scalar register = formats.get(target).register();
        MemorySegment words = session.scratch(4 * Integer.BYTES);
        for (int i = 0; i < 4; i++) {
            long bits = register.isFloat() ? register.encode(color[i]) : (long) color[i];
            words.setAtIndex(ValueLayout.JAVA_INT, i, (int) bits);
        }
        switch (register) {
            case I32 -> GlDrawing.glClearNamedFramebufferiv(drawn, GlDrawing.GL_COLOR, target, words.address());
            case U32 -> GlDrawing.glClearNamedFramebufferuiv(drawn, GlDrawing.GL_COLOR, target, words.address());
            default -> GlDrawing.glClearNamedFramebufferfv(drawn, GlDrawing.GL_COLOR, target, words.address());
        }
    }

    void clearDepth(float depth) {
        GlDrawing.glClearNamedFramebufferfv(drawn, GlDrawing.GL_DEPTH, 0, session.in(Float.floatToIntBits(depth)));
    }

    void clearStencil() {
        GlDrawing.glStencilMask(-1);
        GlDrawing.glClearNamedFramebufferiv(drawn, GlDrawing.GL_STENCIL, 0, session.in(0));
    }

    /** Averages the samples into the textures, if anything was drawn since the last time. */
    void resolve() {
        for (int i = 0; unresolved && i < textures.length; i++) {
            GlDrawing.glNamedFramebufferReadBuffer(drawn, COLOR + i);
            GlDrawing.glNamedFramebufferDrawBuffer(resolved, COLOR + i);
            copy(drawn, resolved, GlDrawing.GL_COLOR_BUFFER_BIT, false);
        }
        unresolved = false;
    }

    /** A single-sampled framebuffer that reads from that target. */
    int resolved(int target) {
        resolve();
        GlDrawing.glNamedFramebufferReadBuffer(resolved, COLOR + target);
        return resolved;
    }

    int resolvedTexture(int target) {
        resolve();
        return textures[target];
    }

    /** A framebuffer that holds a target's pixels with the top row first. */
    int uprightColor(int target) {
        int upright = spare(internalFormat(formats.get(target)), true);
        copy(resolved(target), upright, GlDrawing.GL_COLOR_BUFFER_BIT, true);
        return upright;
    }

    /** Likewise for the depth, of one sample in each pixel. */
    int uprightDepth() {
        int single = drawn == resolved ? drawn : spare(DEPTH_FORMAT, false);
        int upright = spare(DEPTH_FORMAT, true);
        if (single != drawn) {
            copy(drawn, single, GlDrawing.GL_DEPTH_BUFFER_BIT, false);
        }
        copy(single, upright, GlDrawing.GL_DEPTH_BUFFER_BIT, true);
        return upright;
    }

    private int spare(int format, boolean upright) {
        return spares.computeIfAbsent(new Spare(format, upright), _ -> {
            int spare = framebuffer();
            attach(spare, format == DEPTH_FORMAT ? GlDrawing.GL_DEPTH_STENCIL_ATTACHMENT : COLOR, format, 1);
            session.check("read the canvas");
            return spare;
        });
    }

    private void copy(int from, int to, int what, boolean flip) {
        int first = flip ? height : 0;
        GlDrawing.glBlitNamedFramebuffer(
                from, to, 0, 0, width, height, 0, first, width, height - first, what, GlDrawing.GL_NEAREST);
    }

    /** Adds to what {@link #delete} does. */
    void alsoDelete(Runnable deletion) {
        deletions.push(deletion);
    }

    void delete() {
        while (!deletions.isEmpty()) {
            deletions.pop().run();
        }
    }
}
