package org.gleba.interop.graphics.path;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.bindings.GlPaths;
import org.gleba.interop.gpu.DeviceContext;

/**
 * Text as one outline, with the start of its first baseline at the origin and y down.
 *
 * @param width how far the longest line advances
 * @param offsets the x at which each character starts
 */
public record Lettering(
        Outline outline, double width, double ascent, double descent, double lineHeight, List<Double> offsets) {
    private static final int MOST_CHARACTERS = 20_000;

    /** {@code size} is the font's em, and {@code spacing} is added between characters. */
    public static Lettering set(DeviceContext context, String text, Font font, float size, float spacing) {
        if (size <= 0) {
            throw new GlebaError(ErrorKind.VALUE, "a font's size must be above 0");
        }
        if (text.codePointCount(0, text.length()) > MOST_CHARACTERS) {
            throw new GlebaError(ErrorKind.VALUE, "a text can have at most " + MOST_CHARACTERS + " characters");
        }
        // The space is always loaded: it tells a missing font from a missing glyph, and gives an empty text its
        // metrics.
        int[] alphabet =
                (" " + text.replace('\n', ' ')).codePoints().distinct().sorted().toArray();
        return Path.graphicsOf(context).call(() -> {
            int first = GlPaths.glGenPathsNV(alphabet.length);
            try {
                font.load(first, alphabet);
                return layOut(text, first, alphabet, size / Font.EM, spacing);
            } finally {
                GlPaths.glDeletePathsNV(first, alphabet.length);
            }
        });
    }

    private static Lettering layOut(String text, int first, int[] alphabet, float scale, float spacing) {
        int wanted = GlPaths.GL_FONT_ASCENDER_BIT_NV | GlPaths.GL_FONT_DESCENDER_BIT_NV | GlPaths.GL_FONT_HEIGHT_BIT_NV;
        float[] metrics = PathObjects.query(3, answer -> GlPaths.glGetPathMetricRangeNV(wanted, first, 1, 0, answer));
        int[] characters = text.codePoints().toArray();
        // Each line ends with a space, so that its last character has an advance.
        int[] glyphs = new int[characters.length + 1];
        for (int i = 0; i < glyphs.length; i++) {
            boolean ends = i == characters.length || characters[i] == '\n';
            glyphs[i] = first + Arrays.binarySearch(alphabet, ends ? ' ' : characters[i]);
        }
        float[] advances = advances(glyphs);
        List<Outline> parts = new ArrayList<>();
        List<Double> offsets = new ArrayList<>();
        double x = 0;
        double y = 0;
        double width = 0;
        for (int i = 0; i < characters.length; i++) {
            offsets.add(x);
            if (characters[i] == '\n') {
                x = 0;
                y += metrics[2] * scale;
            } else {
                Affine placing = new Affine(scale, 0, 0, -scale, (float) x, (float) y);
                parts.add(Transformer.apply(placing, PathObjects.read(glyphs[i])));
                x += advances[i] * scale;
                width = Math.max(width, x);
                x += spacing;
            }
        }
        return new Lettering(
                Outline.join(parts),
                width,
                metrics[0] * scale,
                Math.abs(metrics[1]) * scale,
                metrics[2] * scale,
                List.copyOf(offsets));
    }

    /** From each glyph to the next. The kerning that NVIDIA's driver adds is far too small to see. */
    private static float[] advances(int[] glyphs) {
        try (Arena arena = Arena.ofConfined()) {
            return PathObjects.query(
                    glyphs.length,
                    answer -> GlPaths.glGetPathSpacingNV(
                            GlPaths.GL_ADJACENT_PAIRS_NV,
                            glyphs.length,
                            GlPaths.GL_UNSIGNED_INT,
                            PathObjects.ints(arena, glyphs),
                            0,
                            1,
                            1,
                            GlPaths.GL_TRANSLATE_X_NV,
                            answer));
        }
    }
}
