package org.gleba.interop.graphics;

import java.util.Locale;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.bindings.GlDrawing;

/** What a draw makes of its vertices. */
public enum Primitive {
    POINTS(GlDrawing.GL_POINTS, GlDrawing.GL_POINTS, 1, 1),
    LINES(GlDrawing.GL_LINES, GlDrawing.GL_LINES, 2, 2),
    LINE_STRIP(GlDrawing.GL_LINE_STRIP, GlDrawing.GL_LINES, 2, 1),
    LINE_LOOP(GlDrawing.GL_LINE_LOOP, GlDrawing.GL_LINES, 2, 1),
    TRIANGLES(GlDrawing.GL_TRIANGLES, GlDrawing.GL_TRIANGLES, 3, 3),
    TRIANGLE_STRIP(GlDrawing.GL_TRIANGLE_STRIP, GlDrawing.GL_TRIANGLES, 3, 1),
    TRIANGLE_FAN(GlDrawing.GL_TRIANGLE_FAN, GlDrawing.GL_TRIANGLES, 3, 1),
    LINES_ADJACENCY(GlDrawing.GL_LINES_ADJACENCY, GlDrawing.GL_LINES_ADJACENCY, 4, 4),
    LINE_STRIP_ADJACENCY(GlDrawing.GL_LINE_STRIP_ADJACENCY, GlDrawing.GL_LINES_ADJACENCY, 4, 1),
    TRIANGLES_ADJACENCY(GlDrawing.GL_TRIANGLES_ADJACENCY, GlDrawing.GL_TRIANGLES_ADJACENCY, 6, 6),
    TRIANGLE_STRIP_ADJACENCY(GlDrawing.GL_TRIANGLE_STRIP_ADJACENCY, GlDrawing.GL_TRIANGLES_ADJACENCY, 6, 2);

    final int code;
    /** What a geometry shader sees of it. */
    final int family;

    private final int least;
    private final int step;

    Primitive(int code, int family, int least, int step) {
        this.code = code;
        this.family = family;
        this.least = least;
        this.step = step;
    }

    static Primitive ofCode(int code) {
        for (Primitive primitive : values()) {
            if (primitive.code == code) {
                return primitive;
            }
        }
        throw new IllegalArgumentException("no primitive has the code " + code);
    }

    /** OpenGL would drop the vertices that are left over. */
    void requireWhole(long count) {
        if (count != 0 && (count < least || count % step != 0)) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "the mode \"" + this + "\" takes " + (count < least ? "at least " + least : "a multiple of " + step)
                            + " vertices, not " + count,
                    "mode: says what the vertices make, such as \"points\" or \"triangle_strip\"");
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
