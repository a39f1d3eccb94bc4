package org.gleba.stdlib.picture;

import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;

/** PNG files. Samples are taken as they are stored, with no gamma or colour profile applied. */
public final class Png {
    private static final long SIGNATURE = 0x89504e470d0a1a0aL;
    private static final int COLOR_TYPE_AT = 25;
    private static final int HAS_COLOR = 2;
    /** A chunk's length, type and checksum. */
    private static final int FRAME_BYTES = 12;

    private Png() {}

    public static boolean recognizes(byte[] file) {
        return file.length >= Long.BYTES && ByteBuffer.wrap(file).getLong() == SIGNATURE;
    }

    public static byte[] encode(Picture picture) throws IOException {
        return Codecs.write("png", picture, _ -> {});
    }

    public static Picture decode(byte[] file) throws IOException {
        Map<String, ByteBuffer> chunks = extras(file);
        Picture stored = Codecs.read(
                "png",
                file,
                reader -> read(reader, (file[COLOR_TYPE_AT] & HAS_COLOR) != 0, chunks.containsKey("tRNS")));
        ByteBuffer exif = chunks.get("eXIf");
        return exif == null ? stored : Orientation.read(exif).apply(stored);
    }

    /** The chunks for transparency and EXIF. On the way it verifies the essential ones, which ImageIO does not. */
    private static Map<String, ByteBuffer> extras(byte[] file) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(file);
        Map<String, ByteBuffer> extras = new HashMap<>();
        for (int at = Long.BYTES; file.length - at >= FRAME_BYTES; ) {
            int length = bytes.getInt(at);
            if (length < 0 || length > file.length - at - FRAME_BYTES) {
                break;
            }
            String type = new String(file, at + 4, 4, StandardCharsets.US_ASCII);
            CRC32 checksum = new CRC32();
            checksum.update(file, at + 4, 4 + length);
            if (Character.isUpperCase(type.charAt(0)) && (int) checksum.getValue() != bytes.getInt(at + 8 + length)) {
                break;
            }
            if (type.equals("IEND")) {
                return extras;
            }
            if (type.equals("tRNS") || type.equals("eXIf")) {
                extras.put(type, bytes.slice(at + 8, length));
            }
            at += FRAME_BYTES + length;
        }
        throw Codecs.damaged();
    }

    private static Picture read(ImageReader reader, boolean color, boolean keyed) throws IOException {
        ImageReadParam parameters = reader.getDefaultReadParam();
        if (!keyed) {
            // In the file's own layout, rows are copied whole.
            parameters.setDestinationType(reader.getRawImageType(0));
        }
        BufferedImage image = reader.read(0, parameters);
        Raster raster = image.getRaster();
        if (image.getColorModel() instanceof IndexColorModel palette) {
            return expand(raster, palette, color ? 3 : 1);
        }
        Object samples = raster.getDataElements(0, 0, raster.getWidth(), raster.getHeight(), null);
        if (samples instanceof short[] deep) {
            Picture picture = Picture.blank(raster.getHeight(), raster.getWidth(), raster.getNumBands(), true);
            ByteBuffer.wrap(picture.bytes())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asShortBuffer()
                    .put(deep);
            return picture;
        }
        return new Picture(raster.getHeight(), raster.getWidth(), raster.getNumBands(), false, (byte[]) samples);
    }

    /** ImageIO gives gray of fewer than eight bits a palette too. */
    private static Picture expand(Raster raster, IndexColorModel palette, int colors) {
        boolean alpha = palette.hasAlpha();
        Picture picture = Picture.blank(raster.getHeight(), raster.getWidth(), alpha ? colors + 1 : colors, false);
        int[] row = new int[raster.getWidth()];
        int at = 0;
        for (int y = 0; y < raster.getHeight(); y++) {
            for (int entry : raster.getSamples(0, y, row.length, 1, 0, row)) {
                int argb = palette.getRGB(entry);
                for (int color = 0; color < colors; color++) {
                    picture.set(at++, argb >> (16 - 8 * color));
                }
                if (alpha) {
                    picture.set(at++, argb >> 24);
                }
            }
        }
        return picture;
    }
}
