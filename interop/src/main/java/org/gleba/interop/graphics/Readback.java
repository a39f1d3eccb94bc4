package org.gleba.interop.graphics;

import java.util.Arrays;
import java.util.OptionalInt;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.base.GlTypes;
import org.gleba.interop.gl.bindings.GlDrawing;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Loan;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;

/** Packs a canvas's target, or its depth, into a buffer. */
final class Readback {
    private static final TexelFormat DEPTH = new TexelFormat(Scalar.F32, 1, false);

    private final Canvas.Settings canvas;
    private final OptionalInt target;
    private final TexelFormat format;

    Readback(Canvas.Settings canvas, OptionalInt target) {
        if (target.isEmpty() && !canvas.depth()) {
            throw Canvas.noDepth();
        }
        this.canvas = canvas;
        this.target = target;
        format = target.isEmpty() ? DEPTH : canvas.formats().get(CanvasRules.requireTarget(canvas, target.getAsInt()));
    }

    private long[] shape() {
        return format.channels() == 1
                ? new long[] {canvas.height(), canvas.width()}
                : new long[] {canvas.height(), canvas.width(), format.channels()};
    }

    Buffer allocate(DeviceContext context) {
        return Buffer.allocate(context, format.channel(), shape());
    }

    /** How the pixels lie in that buffer, which has the channels on a last axis or as a vector's lanes. */
    TexelFormat packingFor(Buffer into) {
        boolean lanes = into.dtype().equals(format.dtype());
        if (!lanes && into.dtype() != format.channel()) {
            throw new GlebaError(
                    ErrorKind.TYPE, "cannot read " + format.dtype() + " pixels into a buffer of " + into.dtype());
        }
        long[] wanted = lanes ? Arrays.copyOf(shape(), 2) : shape();
        if (!Arrays.equals(into.shape(), wanted)) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "cannot read pixels of the shape " + Shapes.describe(wanted) + " into a buffer of the shape "
                            + Shapes.describe(into.shape()));
        }
        return lanes && format.channels() == 3 ? format.withChannels(4) : format;
    }

    /** Inside GL work. */
    void run(GlSession session, Framebuffers framebuffers, TexelFormat packed, Loan into) {
        boolean depth = target.isEmpty();
        GlDrawing.glBindFramebuffer(
                GlDrawing.GL_READ_FRAMEBUFFER,
                depth ? framebuffers.uprightDepth() : framebuffers.uprightColor(target.getAsInt()));
        // Clamping would lose the negative values of scaled integers.
        int clamping = session.integer(GlDrawing.GL_CLAMP_READ_COLOR);
        GlDrawing.glClampColor(GlDrawing.GL_CLAMP_READ_COLOR, GlDrawing.GL_FALSE);
        GlDrawing.glBindBuffer(GlDrawing.GL_PIXEL_PACK_BUFFER, into.name());
        GlDrawing.glReadPixels(
                0,
                0,
                canvas.width(),
                canvas.height(),
                depth ? GlDrawing.GL_DEPTH_COMPONENT : GlTypes.pixelFormat(packed),
                GlTypes.glType(packed.channel()),
                into.offset());
        GlDrawing.glBindBuffer(GlDrawing.GL_PIXEL_PACK_BUFFER, 0);
        GlDrawing.glClampColor(GlDrawing.GL_CLAMP_READ_COLOR, clamping);
    }
}
