package org.gleba.repl.screen;

import org.gleba.stdlib.picture.Picture;

/** Draws two pixels in each character: one in its colour, and one in its background's. */
final class HalfBlocks {
    static final String RESET = "\033[0m";

    private HalfBlocks() {}

    static String of(Picture fitted) {
        StringBuilder out = new StringBuilder();
        for (int y = 0; y < fitted.height(); y += 2) {
            for (int x = 0; x < fitted.width(); x++) {
                int upper = Resampler.color(fitted, x, y);
                int lower = Resampler.color(fitted, x, y + 1);
                if (upper >= 0 && lower >= 0) {
                    out.append(ink(upper)).append(paint(48, lower)).append('▀');
                } else if (upper >= 0 || lower >= 0) {
                    out.append(RESET).append(ink(Math.max(upper, lower))).append(upper >= 0 ? '▀' : '▄');
                } else {
                    out.append(RESET).append(' ');
                }
            }
            out.append(RESET).append('\n');
        }
        return out.toString();
    }

    static String ink(int rgb) {
        return paint(38, rgb);
    }

    private static String paint(int layer, int rgb) {
        return "\033[" + layer + ";2;" + (rgb >> 16 & 0xff) + ";" + (rgb >> 8 & 0xff) + ";" + (rgb & 0xff) + "m";
    }
}
