package org.gleba.interop.graphics.path;

import java.lang.foreign.Arena;
import java.util.Collections;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.bindings.GlPaths;

/** How an outline is stroked. {@code dashes} are lengths that are on and off in turn, or none for a solid line. */
public record Pen(float width, Cap cap, Join join, float miterLimit, List<Float> dashes, float dashOffset) {
    /** The driver builds every dash on the host, in time and memory that nothing else bounds. */
    private static final int MOST_DASHES = 100_000;

    /** In the extension, but not in its header. */
    private static final int GL_PATH_STROKE_BOUND_NV = 0x9086;

    /** How far, as a part of the width, the stroke of a curve may stray. The default of 0.2 shows on wide lines. */
    private static final float STROKE_ERROR = 0.02f;

    /** The shape of the ends of lines and dashes. */
    public enum Cap {
        BUTT(GlPaths.GL_FLAT),
        ROUND(GlPaths.GL_ROUND_NV),
        SQUARE(GlPaths.GL_SQUARE_NV),
        TRIANGLE(GlPaths.GL_TRIANGULAR_NV);

        private final int token;

        Cap(int token) {
            this.token = token;
        }
    }

    /** The shape of corners. */
    public enum Join {
        MITER(GlPaths.GL_MITER_REVERT_NV),
        ROUND(GlPaths.GL_ROUND_NV),
        BEVEL(GlPaths.GL_BEVEL_NV);

        private final int token;

        Join(int token) {
            this.token = token;
        }
    }

    public Pen {
        if (width < 0) {
            throw new GlebaError(ErrorKind.VALUE, "a stroke's width cannot be negative");
        }
        if (miterLimit < 1) {
            throw new GlebaError(ErrorKind.VALUE, "a stroke's miter limit must be at least 1");
        }
        if (!dashes.isEmpty() && (Collections.min(dashes) < 0 || Collections.max(dashes) == 0)) {
            throw new GlebaError(ErrorKind.VALUE, "dashes cannot be negative, nor all be 0");
        }
    }

    /** Gives the driver's path these settings. */
    void apply(int path, float length) {
        // As in SVG, an odd number of lengths is gone through twice.
        float[] pattern = new float[dashes.size() * (1 + dashes.size() % 2)];
        double period = 0;
        for (int i = 0; i < pattern.length; i++) {
            pattern[i] = dashes.get(i % dashes.size());
            period += pattern[i];
        }
        if (pattern.length > 0 && length / period * pattern.length / 2 > MOST_DASHES) {
            throw new GlebaError(
                    ErrorKind.VALUE, "a stroke can have at most " + MOST_DASHES + " dashes", "make them longer");
        }
        float offset = pattern.length == 0 ? 0 : (float) (dashOffset - period * Math.floor(dashOffset / period));
        GlPaths.glPathParameterfNV(path, GlPaths.GL_PATH_STROKE_WIDTH_NV, width);
        GlPaths.glPathParameteriNV(path, GlPaths.GL_PATH_END_CAPS_NV, cap.token);
        GlPaths.glPathParameteriNV(path, GlPaths.GL_PATH_DASH_CAPS_NV, cap.token);
        GlPaths.glPathParameteriNV(path, GlPaths.GL_PATH_JOIN_STYLE_NV, join.token);
        GlPaths.glPathParameterfNV(path, GlPaths.GL_PATH_MITER_LIMIT_NV, miterLimit);
        GlPaths.glPathParameterfNV(path, GlPaths.GL_PATH_DASH_OFFSET_NV, offset);
        GlPaths.glPathParameteriNV(path, GlPaths.GL_PATH_DASH_OFFSET_RESET_NV, GlPaths.GL_MOVE_TO_RESETS_NV);
        GlPaths.glPathParameterfNV(path, GL_PATH_STROKE_BOUND_NV, STROKE_ERROR);
        try (Arena arena = Arena.ofConfined()) {
            GlPaths.glPathDashArrayNV(path, pattern.length, PathObjects.floats(arena, pattern));
        }
    }
}
