package org.gleba.interop.graphics.path;

import java.lang.foreign.Arena;
import java.util.Locale;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.bindings.GlPaths;

/** A font that the driver is asked for. */
public record Font(Source source, String name, boolean bold, boolean italic) {
    /** What a font's name stands for. */
    public enum Source {
        /** "Sans", "Serif" or "Mono", which are built into the driver. */
        STANDARD(GlPaths.GL_STANDARD_FONT_NAME_NV),
        SYSTEM(GlPaths.GL_SYSTEM_FONT_NAME_NV),
        FILE(GlPaths.GL_FILE_NAME_NV);

        private final int token;

        Source(int token) {
            this.token = token;
        }
    }

    /** The size at which glyphs are loaded. */
    static final float EM = 2048;

    /** Makes the paths from {@code first} on the glyphs of those code points. Where there is none, no path is made. */
    void load(int first, int[] codePoints) {
        int style = (bold ? GlPaths.GL_BOLD_BIT_NV : 0) | (italic ? GlPaths.GL_ITALIC_BIT_NV : 0);
        try (Arena arena = Arena.ofConfined()) {
            GlPaths.glPathGlyphsNV(
                    first,
                    source.token,
                    arena.allocateFrom(name).address(),
                    style,
                    codePoints.length,
                    GlPaths.GL_UNSIGNED_INT,
                    PathObjects.ints(arena, codePoints),
                    GlPaths.GL_SKIP_MISSING_GLYPH_NV,
                    0,
                    EM);
        }
        int missing = -1;
        boolean any = false;
        for (int i = 0; i < codePoints.length; i++) {
            if (GlPaths.glIsPathNV(first + i) != 0) {
                any = true;
            } else {
                missing = codePoints[i];
            }
        }
        if (!any) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "the driver cannot load the font '" + name + "'",
                    "\"sans\", \"serif\" and \"mono\" are built in; others need FreeType, and fontconfig to be found by name");
        }
        if (missing >= 0) {
            String code = String.format(Locale.ROOT, "U+%04X", missing);
            throw new GlebaError(ErrorKind.VALUE, "the font '" + name + "' has no glyph for " + code);
        }
    }
}
