package org.gleba.stdlib.picture;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** Samples in C order, of 8 or 16 bits. One to four channels are gray, gray and alpha, RGB, and RGBA. */
public final class Picture {
    public static final int MAX_CHANNELS = 4;

    /** At eight bytes a pixel, this still fits one array. */
    private static final long MAX_PIXELS = 250_000_000;

    private final int height;
    private final int width;
    private final int channels;
    private final boolean deep;
    /** A 16-bit sample has its low byte first. */
    private final byte[] bytes;

    Picture(int height, int width, int channels, boolean deep, byte[] bytes) {
        this.height = height;
        this.width = width;
        this.channels = channels;
        this.deep = deep;
        this.bytes = bytes;
    }

    public static Picture blank(long height, long width, int channels, boolean deep) {
        requireSize(height, width);
        byte[] bytes = new byte[(int) (height * width * channels * (deep ? 2 : 1))];
        return new Picture((int) height, (int) width, channels, deep, bytes);
    }

    static void requireSize(long height, long width) {
        if ((double) height * (double) width > MAX_PIXELS) {
            throw new GlebaError(
                    ErrorKind.MEMORY,
                    "a picture of " + width + " x " + height + " pixels is too large",
                    "the limit is " + MAX_PIXELS / 1_000_000 + " million pixels");
        }
    }

    public int height() {
        return height;
    }

    public int width() {
        return width;
    }

    public int channels() {
        return channels;
    }

    public boolean isDeep() {
        return deep;
    }

    /** The picture's own array. */
    public byte[] bytes() {
        return bytes;
    }

    /** The sample that means full brightness. */
    public int white() {
        return deep ? 0xffff : 0xff;
    }

    public int get(int index) {
        return deep ? (bytes[2 * index] & 0xff) | (bytes[2 * index + 1] & 0xff) << 8 : bytes[index] & 0xff;
    }

    public void set(int index, int sample) {
        if (deep) {
            bytes[2 * index] = (byte) sample;
            bytes[2 * index + 1] = (byte) (sample >> 8);
        } else {
            bytes[index] = (byte) sample;
        }
    }

    /** The luma of ITU-R BT.601, which is what JPEG stores. Alpha is dropped. */
    public Picture gray() {
        if (channels == 1) {
            return this;
        }
        Picture gray = blank(height, width, 1, deep);
        for (int pixel = 0; pixel < height * width; pixel++) {
            int at = pixel * channels;
            gray.set(pixel, channels == 2 ? get(at) : luma(get(at), get(at + 1), get(at + 2)));
        }
        return gray;
    }

    private static int luma(int red, int green, int blue) {
        return (299 * red + 587 * green + 114 * blue + 500) / 1000;
    }

    /** Eight bits deep and without alpha: as it looks on white paper. */
    Picture flattened() {
        boolean alpha = channels % 2 == 0;
        if (!alpha && !deep) {
            return this;
        }
        int colors = alpha ? channels - 1 : channels;
        Picture flat = blank(height, width, colors, false);
        double white = white();
        for (int pixel = 0; pixel < height * width; pixel++) {
            double opacity = alpha ? get(pixel * channels + colors) / white : 1;
            for (int color = 0; color < colors; color++) {
                double shade = get(pixel * channels + color) / white * opacity + 1 - opacity;
                flat.set(pixel * colors + color, (int) (shade * 0xff + 0.5));
            }
        }
        return flat;
    }
}
