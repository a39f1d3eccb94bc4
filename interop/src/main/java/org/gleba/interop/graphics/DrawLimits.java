package org.gleba.interop.graphics;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.GlDrawing;

/** The largest that a driver takes of each. Beyond some of them it would clamp without a word. */
record DrawLimits(int side, int targets, float pointSize, float lineWidth) {
    /** Inside GL work. */
    static DrawLimits of(GlSession session) {
        return new DrawLimits(
                Math.min(
                        session.integer(GlDrawing.GL_MAX_RENDERBUFFER_SIZE),
                        session.integer(GlDrawing.GL_MAX_TEXTURE_SIZE)),
                session.integer(GlDrawing.GL_MAX_DRAW_BUFFERS),
                endOfRange(session, GlDrawing.GL_POINT_SIZE_RANGE),
                endOfRange(session, GlDrawing.GL_ALIASED_LINE_WIDTH_RANGE));
    }

    private static float endOfRange(GlSession session, int name) {
        MemorySegment range = session.scratch(2 * Float.BYTES);
        GlDrawing.glGetFloatv(name, range.address());
        return range.getAtIndex(ValueLayout.JAVA_FLOAT, 1);
    }
}
