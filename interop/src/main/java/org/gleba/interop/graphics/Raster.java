package org.gleba.interop.graphics;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.gl.bindings.GlDrawing;
import org.jspecify.annotations.Nullable;

/**
 * How a draw's primitives become pixels. Between draws all of it is off.
 *
 * @param pointSize null leaves it to the shaders
 */
public record Raster(
        @Nullable Blend blend,
        @Nullable DepthTest depthTest,
        boolean depthWrite,
        @Nullable Face cull,
        @Nullable Rect viewport,
        @Nullable Rect scissor,
        @Nullable Float pointSize,
        float lineWidth,
        boolean wireframe) {
    /** In the order of OpenGL's codes. */
    public enum DepthTest {
        NEVER,
        LESS,
        EQUAL,
        LESS_EQUAL,
        GREATER,
        NOT_EQUAL,
        GREATER_EQUAL,
        ALWAYS
    }

    /** The front of a triangle is where its corners run anticlockwise. */
    public enum Face {
        FRONT,
        BACK
    }

    void requireSuits(Canvas.Settings canvas, DrawLimits limits) {
        if (depthTest != null && !canvas.depth()) {
            throw Canvas.noDepth();
        } else if (viewport != null && Math.max(viewport.width(), viewport.height()) > limits.side()) {
            throw new GlebaError(ErrorKind.VALUE, "a viewport's sides are at most " + limits.side() + " pixels here");
        }
        requireSize("point_size", pointSize == null ? 1 : pointSize, limits.pointSize());
        requireSize("line_width", lineWidth, limits.lineWidth());
    }

    private static void requireSize(String name, float size, float most) {
        if (!(size > 0 && size <= most)) {
            throw new GlebaError(ErrorKind.VALUE, name + " must be above 0 and at most " + most + " here, not " + size);
        }
    }

    void apply(int canvasHeight, boolean shadersSizePoints) {
        if (blend != null) {
            blend.apply();
        }
        if (depthTest != null) {
            Gl.glEnable(GlDrawing.GL_DEPTH_TEST);
            GlDrawing.glDepthFunc(GlDrawing.GL_NEVER + depthTest.ordinal());
            GlDrawing.glDepthMask((byte) (depthWrite ? 1 : 0));
        }
        if (cull != null) {
            Gl.glEnable(GlDrawing.GL_CULL_FACE);
            GlDrawing.glCullFace(cull == Face.FRONT ? GlDrawing.GL_FRONT : GlDrawing.GL_BACK);
        }
        if (viewport != null) {
            GlDrawing.glViewport(viewport.x(), viewport.bottomIn(canvasHeight), viewport.width(), viewport.height());
        }
        if (scissor != null) {
            Gl.glEnable(GlDrawing.GL_SCISSOR_TEST);
            GlDrawing.glScissor(scissor.x(), scissor.bottomIn(canvasHeight), scissor.width(), scissor.height());
        }
        if (pointSize != null) {
            GlDrawing.glPointSize(pointSize);
        } else if (shadersSizePoints) {
            Gl.glEnable(GlDrawing.GL_PROGRAM_POINT_SIZE);
        }
        if (lineWidth != 1) {
            GlDrawing.glLineWidth(lineWidth);
        }
        if (wireframe) {
            GlDrawing.glPolygonMode(GlDrawing.GL_FRONT_AND_BACK, GlDrawing.GL_LINE);
        }
    }

    void undo(boolean shadersSizePoints) {
        boolean changed = blend != null || depthTest != null || cull != null || scissor != null || wireframe;
        if (changed || shadersSizePoints || pointSize != null || lineWidth != 1) {
            turnOff();
        }
    }

    private static void turnOff() {
        Gl.glDisable(GlDrawing.GL_BLEND);
        Gl.glDisable(GlDrawing.GL_DEPTH_TEST);
        Gl.glDisable(GlDrawing.GL_CULL_FACE);
        Gl.glDisable(GlDrawing.GL_SCISSOR_TEST);
        Gl.glDisable(GlDrawing.GL_PROGRAM_POINT_SIZE);
        GlDrawing.glDepthMask((byte) 1);
        GlDrawing.glPointSize(1);
        GlDrawing.glLineWidth(1);
        GlDrawing.glPolygonMode(GlDrawing.GL_FRONT_AND_BACK, GlDrawing.GL_FILL);
    }
}
