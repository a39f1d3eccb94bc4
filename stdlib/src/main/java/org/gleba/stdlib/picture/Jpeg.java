package org.gleba.stdlib.picture;

import java.awt.image.DataBufferByte;
import java.awt.image.Raster;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriteParam;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** JPEG files. They load as gray or RGB, upright, with no colour profile applied. */
public final class Jpeg {
    private static final float QUALITY = 0.95f;
    private static final int MAX_SIDE = 65_500;

    private Jpeg() {}

    public static boolean recognizes(byte[] file) {
        return file.length >= 2 && file[0] == (byte) 0xff && file[1] == (byte) 0xd8;
    }

    public static byte[] encode(Picture picture) throws IOException {
        if (Math.max(picture.width(), picture.height()) > MAX_SIDE) {
            throw new GlebaError(
                    ErrorKind.VALUE, "a JPEG picture has at most " + MAX_SIDE + " pixels a side", "save it as PNG");
        }
        return Codecs.write("jpeg", picture.flattened(), settings -> {
            settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
            settings.setCompressionQuality(QUALITY);
        });
    }

    public static Picture decode(byte[] file) throws IOException {
        JpegHeader header = new JpegHeader(file);
        Picture stored = Codecs.read("jpeg", header.essentials(), Jpeg::readComponents);
        if (stored.channels() >= 3 && header.isYcc(stored.channels())) {
            yccToRgb(stored);
        }
        Picture colored = stored.channels() == 4 ? inksToRgb(stored, header.isYcc(4)) : stored;
        return header.orientation().apply(colored);
    }

    private static Picture readComponents(ImageReader reader) throws IOException {
        // The decoder only warns of data that is missing or makes no sense, and paints gray in its place.
        AtomicBoolean damaged = new AtomicBoolean();
        reader.addIIOReadWarningListener((_, warning) -> {
            if (warning.startsWith("Corrupt") && !warning.contains("extraneous")) {
                damaged.set(true);
                reader.abort();
            }
        });
        Raster raster = reader.readRaster(0, null);
        if (damaged.get()) {
            throw Codecs.damaged();
        }
        byte[] samples = ((DataBufferByte) raster.getDataBuffer()).getData();
        return new Picture(raster.getHeight(), raster.getWidth(), raster.getNumBands(), false, samples);
    }

    /** JFIF's formulas, with 16 bits after the point. */
    private static void yccToRgb(Picture picture) {
        byte[] samples = picture.bytes();
        int step = picture.channels();
        for (int at = 0; at < samples.length; at += step) {
            int luma = ((samples[at] & 0xff) << 16) + (1 << 15);
            int blue = (samples[at + 1] & 0xff) - 128;
            int red = (samples[at + 2] & 0xff) - 128;
            samples[at] = toSample(luma + 91_881 * red);
            samples[at + 1] = toSample(luma - 22_554 * blue - 46_802 * red);
            samples[at + 2] = toSample(luma + 116_130 * blue);
        }
    }

    private static byte toSample(int fixedPoint) {
        return (byte) Math.min(Math.max(fixedPoint >> 16, 0), 0xff);
    }

    /** As Adobe writes them, 255 is no ink; but for the three colours of a YCCK file, where it is full ink. */
    private static Picture inksToRgb(Picture inks, boolean ycck) {
        Picture rgb = Picture.blank(inks.height(), inks.width(), 3, false);
        for (int pixel = 0; pixel < inks.height() * inks.width(); pixel++) {
            int light = inks.get(4 * pixel + 3);
            for (int color = 0; color < 3; color++) {
                int sample = inks.get(4 * pixel + color);
                rgb.set(3 * pixel + color, ((ycck ? 0xff - sample : sample) * light + 127) / 0xff);
            }
        }
        return rgb;
    }
}
