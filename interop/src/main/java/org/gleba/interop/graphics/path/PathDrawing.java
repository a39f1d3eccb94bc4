package org.gleba.interop.graphics.path;

import java.lang.foreign.Arena;
import java.nio.FloatBuffer;
import java.util.List;
import org.gleba.interop.gl.bindings.GlPaths;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.graphics.Blend;
import org.gleba.interop.graphics.Canvas;
import org.jspecify.annotations.Nullable;

/**
 * One fill or stroke. The driver marks the shape in the stencil buffer, then covers the marks with paint and rubs them
 * out, so all instances are one shape, and no pixel is painted twice.
 *
 * @param instances where each copy goes, before the transform
 * @param clip outside which nothing is drawn, in the canvas's pixels
 */
public record PathDrawing(
        Path path,
        Paint paint,
        @Nullable Blend blend,
        Affine transform,
        List<Affine> instances,
        @Nullable Path clip) {
    private static final int ALL_BITS = 0xff;

    /** The stencil bit that is set inside the clip. */
    private static final int CLIP_BIT = 0x80;

    /** The driver's two steps for some copies of the path. */
    private interface Shape {
        void draw(int count, long names, long matrices, int bits);
    }

    /** Raises the error that says why, if the canvas cannot draw paths. */
    public static void requireSupport(Canvas canvas) {
        canvas.requireOpen();
        Path.graphicsOf(canvas.context());
    }

    public void fill(Canvas canvas, Stream stream, FillRule rule) {
        draw(
                canvas,
                stream,
                null,
                (count, names, matrices, bits) -> GlPaths.glStencilThenCoverFillPathInstancedNV(
                        count,
                        GlPaths.GL_UNSIGNED_BYTE,
                        names,
                        path.name(),
                        GlPaths.GL_COUNT_UP_NV,
                        rule.mask(bits),
                        GlPaths.GL_BOUNDING_BOX_OF_BOUNDING_BOXES_NV,
                        GlPaths.GL_AFFINE_2D_NV,
                        matrices));
    }

    public void stroke(Canvas canvas, Stream stream, Pen pen) {
        draw(
                canvas,
                stream,
                pen,
                (count, names, matrices, bits) -> GlPaths.glStencilThenCoverStrokePathInstancedNV(
                        count,
                        GlPaths.GL_UNSIGNED_BYTE,
                        names,
                        path.name(),
                        1,
                        bits,
                        GlPaths.GL_BOUNDING_BOX_OF_BOUNDING_BOXES_NV,
                        GlPaths.GL_AFFINE_2D_NV,
                        matrices));
    }

    private void draw(Canvas canvas, Stream stream, @Nullable Pen pen, Shape shape) {
        requirePathsIn(canvas.context());
        paint.rgba.forEach(canvas::requirePaintable);
        FloatBuffer matrices = FloatBuffer.allocate(6 * instances.size());
        for (Affine instance : instances) {
            if (!instance.flattens() && !transform.flattens()) {
                matrices.put(instance.toArray());
            }
        }
        int count = matrices.position() / 6;
        PaintProgram program = canvas.context().graphics().part(PaintProgram.class, PaintProgram::new);
        canvas.paint(stream, () -> {
            requirePathsIn(canvas.context());
            if (pen != null) {
                path.takePen(pen);
            }
            if (count == 0) {
                return;
            }
            try (Arena arena = Arena.ofConfined()) {
                program.use(paint, arena);
                Affine toView = new Affine(2f / canvas.width(), 0, 0, -2f / canvas.height(), -1, 1);
                load(GlPaths.GL_PATH_PROJECTION_NV, toView, arena);
                GlPaths.glEnable(GlPaths.GL_STENCIL_TEST);
                markClip(CLIP_BIT, arena);
                int bits = prepare(arena);
                shape.draw(count, arena.allocate(count).address(), PathObjects.floats(arena, matrices.array()), bits);
                markClip(0, arena);
            } finally {
                GlPaths.glDisable(GlPaths.GL_STENCIL_TEST);
                GlPaths.glDisable(GlPaths.GL_BLEND);
                GlPaths.glStencilMask(ALL_BITS);
                writeColors(true);
            }
        });
    }

    private void requirePathsIn(DeviceContext context) {
        path.requireIn(context);
        if (clip != null) {
            clip.requireIn(context);
        }
    }

    /** Sets the state for the shape itself, and gives the stencil bits that it may use. */
    private int prepare(Arena arena) {
        int inside = clip == null ? 0 : CLIP_BIT;
        int bits = ALL_BITS & ~inside;
        load(GlPaths.GL_PATH_MODELVIEW_NV, transform, arena);
        GlPaths.glPathStencilFuncNV(clip == null ? GlPaths.GL_ALWAYS : GlPaths.GL_EQUAL, inside, inside);
        GlPaths.glStencilFunc(GlPaths.GL_NOTEQUAL, 0, bits);
        GlPaths.glStencilOp(GlPaths.GL_KEEP, GlPaths.GL_KEEP, GlPaths.GL_ZERO);
        GlPaths.glStencilMask(bits);
        writeColors(true);
        if (blend != null) {
            blend.apply();
        }
        return bits;
    }

    /** Sets the stencil to that value inside the clip, if there is one. */
    private void markClip(int value, Arena arena) {
        if (clip == null) {
            return;
        }
        load(GlPaths.GL_PATH_MODELVIEW_NV, Affine.IDENTITY, arena);
        writeColors(false);
        GlPaths.glPathStencilFuncNV(GlPaths.GL_ALWAYS, 0, 0);
        GlPaths.glStencilFunc(GlPaths.GL_NOTEQUAL, value, ~CLIP_BIT);
        GlPaths.glStencilOp(GlPaths.GL_KEEP, GlPaths.GL_KEEP, GlPaths.GL_REPLACE);
        GlPaths.glStencilMask(ALL_BITS);
        GlPaths.glStencilThenCoverFillPathNV(
                clip.name(), GlPaths.GL_COUNT_UP_NV, ALL_BITS & ~CLIP_BIT, GlPaths.GL_BOUNDING_BOX_NV);
    }

    private static void load(int which, Affine matrix, Arena arena) {
        GlPaths.glMatrixLoad3x2fNV(which, PathObjects.floats(arena, matrix.toArray()));
    }

    private static void writeColors(boolean write) {
        byte flag = (byte) (write ? 1 : 0);
        GlPaths.glColorMask(flag, flag, flag, flag);
    }
}
