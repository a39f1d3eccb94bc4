package org.gleba.repl.screen;

import java.util.Map;
import java.util.TreeMap;
import org.gleba.stdlib.picture.Picture;

/** Draws a picture in DEC's Sixel format, with a dithered colour cube and a ramp of grays. */
final class Sixel {
    private static final int BAND = 6;
    private static final int LEVELS = 6;
    private static final int CUBE = LEVELS * LEVELS * LEVELS;
    private static final int GRAYS = 256 - CUBE;
    private static final int[] BAYER = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};

    private Sixel() {}

    static String of(Picture fitted) {
        // The 1 leaves unpainted pixels transparent.
        StringBuilder out = new StringBuilder("\033P0;1;0q\"1;1;" + fitted.width() + ";" + fitted.height());
        for (int entry = 0; entry < CUBE + GRAYS; entry++) {
            out.append('#').append(entry).append(";2");
            for (int place = LEVELS * LEVELS; place > 0; place /= LEVELS) {
                out.append(';')
                        .append(
                                entry < CUBE
                                        ? 100 * (entry / place % LEVELS) / (LEVELS - 1)
                                        : 100 * (entry - CUBE) / (GRAYS - 1));
            }
        }
        for (int top = 0; top < fitted.height(); top += BAND) {
            out.append(top == 0 ? "" : "-");
            band(fitted, top)
                    .forEach((entry, columns) -> writeRuns(out.append('#').append(entry), columns));
        }
        return out.append("\033\\").toString();
    }

    /** For each colour in six rows, the rows of each column that have it. */
    private static Map<Integer, byte[]> band(Picture fitted, int top) {
        Map<Integer, byte[]> layers = new TreeMap<>();
        for (int y = top; y < top + BAND; y++) {
            for (int x = 0; x < fitted.width(); x++) {
                int rgb = Resampler.color(fitted, x, y);
                if (rgb >= 0) {
                    int entry = entry(rgb, (BAYER[y % 4 * 4 + x % 4] + 0.5) / BAYER.length);
                    layers.computeIfAbsent(entry, _ -> new byte[fitted.width()])[x] |= (byte) (1 << (y - top));
                }
            }
        }
        return layers;
    }

    private static int entry(int rgb, double threshold) {
        if (rgb == (rgb & 0xff) * 0x010101) {
            return CUBE + (int) ((rgb & 0xff) * (GRAYS - 1) / 255.0 + threshold);
        }
        int entry = 0;
        for (int shift = 16; shift >= 0; shift -= 8) {
            entry = entry * LEVELS + (int) ((rgb >> shift & 0xff) * (LEVELS - 1) / 255.0 + threshold);
        }
        return entry;
    }

    private static void writeRuns(StringBuilder out, byte[] columns) {
        int start = 0;
        for (int end = 1; end <= columns.length; end++) {
            if (end == columns.length || columns[end] != columns[start]) {
                char sixel = (char) ('?' + columns[start]);
                if (end - start > 3) {
                    out.append('!').append(end - start).append(sixel);
                } else {
                    out.repeat(sixel, end - start);
                }
                start = end;
            }
        }
        out.append('$');
    }
}
