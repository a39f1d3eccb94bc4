package org.gleba.repl.screen;

import org.gleba.stdlib.picture.Picture;

/** Brings a picture to the size of a terminal, as RGBA of 8 bits. */
final class Resampler {
    static final int CHANNELS = 4;
    private static final int ALPHA = 3;

    private Resampler() {}

    /** Shrinks a picture to fit, or enlarges it by a whole factor until its longer side is near {@code smallest}. */
    static Picture fit(Picture source, int mostWidth, int mostHeight, int smallest) {
        int enlargement = Math.max(smallest / Math.max(source.width(), source.height()), 1);
        double scale = Math.min(
                enlargement, Math.min((double) mostWidth / source.width(), (double) mostHeight / source.height()));
        int width = Math.max((int) Math.round(source.width() * scale), 1);
        int height = Math.max((int) Math.round(source.height() * scale), 1);
        Picture fitted = Picture.blank(height, width, CHANNELS, false);
        for (int y = 0; y < height; y++) {
            Stretch rows = Stretch.of(y, height, source.height());
            for (int x = 0; x < width; x++) {
                average(source, rows, Stretch.of(x, width, source.width()), fitted, (y * width + x) * CHANNELS);
            }
        }
        return fitted;
    }

    /** A pixel of a fitted picture as 0xRRGGBB, or -1 if it is more transparent than not. */
    static int color(Picture fitted, int x, int y) {
        int at = (y * fitted.width() + x) * CHANNELS;
        if (y >= fitted.height() || fitted.get(at + ALPHA) < 128) {
            return -1;
        }
        return fitted.get(at) << 16 | fitted.get(at + 1) << 8 | fitted.get(at + 2);
    }

    /** The source's pixels behind one of the result's, along one axis. */
    private record Stretch(int from, int to) {
        static Stretch of(long position, int count, int sourceCount) {
            int from = (int) (position * sourceCount / count);
            return new Stretch(from, Math.max((int) ((position + 1) * sourceCount / count), from + 1));
        }
    }

    private static void average(Picture source, Stretch rows, Stretch columns, Picture target, int at) {
        int channels = source.channels();
        double[] sums = new double[CHANNELS];
        for (int y = rows.from(); y < rows.to(); y++) {
            for (int x = columns.from(); x < columns.to(); x++) {
                int pixel = (y * source.width() + x) * channels;
                double opacity = channels % 2 == 0 ? source.get(pixel + channels - 1) / (double) source.white() : 1;
                for (int color = 0; color < ALPHA; color++) {
                    sums[color] += opacity * source.get(channels < 3 ? pixel : pixel + color);
                }
                sums[ALPHA] += opacity;
            }
        }
        for (int color = 0; color < ALPHA && sums[ALPHA] > 0; color++) {
            target.set(at + color, (int) Math.round(255 * sums[color] / sums[ALPHA] / source.white()));
        }
        int count = (rows.to() - rows.from()) * (columns.to() - columns.from());
        target.set(at + ALPHA, (int) Math.round(255 * sums[ALPHA] / count));
    }
}
