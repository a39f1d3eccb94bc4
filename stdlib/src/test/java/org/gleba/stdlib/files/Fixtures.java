package org.gleba.stdlib.files;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;

/** Picture files, put together byte by byte. */
final class Fixtures {
    private Fixtures() {}

    static byte[] hex(String text) {
        return HexFormat.of().parseHex(text.replace(" ", ""));
    }

    /** Each row starts with its filter byte. An extra chunk is its type, then its contents in hex. */
    static byte[] png(int width, int height, int depth, int colorType, String rows, String... extras)
            throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(hex("89504e470d0a1a0a"));
        ByteBuffer header = ByteBuffer.allocate(13).putInt(width).putInt(height);
        chunk(file, "IHDR", header.put((byte) depth).put((byte) colorType).array());
        for (String extra : extras) {
            chunk(file, extra.substring(0, 4), hex(extra.substring(4)));
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (DeflaterOutputStream deflater = new DeflaterOutputStream(packed)) {
            deflater.write(hex(rows));
        }
        chunk(file, "IDAT", packed.toByteArray());
        chunk(file, "IEND", new byte[0]);
        return file.toByteArray();
    }

    private static void chunk(ByteArrayOutputStream file, String type, byte[] body) throws IOException {
        ByteBuffer chunk = ByteBuffer.allocate(12 + body.length).putInt(body.length);
        chunk.put(type.getBytes(StandardCharsets.US_ASCII)).put(body);
        CRC32 checksum = new CRC32();
        checksum.update(chunk.array(), 4, 4 + body.length);
        file.write(chunk.putInt((int) checksum.getValue()).array());
    }

    static String exif(int orientation) {
        return "4949 2a00 08000000 0100 1201 0300 01000000 0" + orientation + "000000 00000000";
    }

    /** 32 x 16 pixels: orange on the left, blue on the right. */
    static byte[] jpeg(boolean progressive) throws IOException {
        BufferedImage image = new BufferedImage(32, 16, BufferedImage.TYPE_INT_RGB);
        for (int pixel = 0; pixel < 32 * 16; pixel++) {
            image.setRGB(pixel % 32, pixel / 32, pixel % 32 < 16 ? 0xf08010 : 0x2040c0);
        }
        return writeJpeg(new IIOImage(image, null, null), progressive);
    }

    /** Four components, each the same everywhere, under Adobe's marker. */
    static byte[] inkJpeg(int transform, int... components) throws IOException {
        WritableRaster raster = Raster.createInterleavedRaster(DataBuffer.TYPE_BYTE, 8, 8, 4, null);
        for (int pixel = 0; pixel < 64; pixel++) {
            raster.setPixel(pixel % 8, pixel / 8, components);
        }
        return withSegment(
                writeJpeg(new IIOImage(raster, null, null), false), 0xee, "41646f6265 0064 0000 0000 0" + transform);
    }

    static byte[] withSegment(byte[] jpeg, int marker, String contents) {
        byte[] body = hex(contents);
        return ByteBuffer.allocate(jpeg.length + 4 + body.length)
                .put(jpeg, 0, 2)
                .putShort((short) (0xff00 | marker))
                .putShort((short) (2 + body.length))
                .put(body)
                .put(jpeg, 2, jpeg.length - 2)
                .array();
    }

    private static byte[] writeJpeg(IIOImage image, boolean progressive) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
        ImageWriteParam settings = writer.getDefaultWriteParam();
        settings.setProgressiveMode(progressive ? ImageWriteParam.MODE_DEFAULT : ImageWriteParam.MODE_DISABLED);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream out = ImageIO.createImageOutputStream(file)) {
            writer.setOutput(out);
            writer.write(null, image, settings);
        }
        return file.toByteArray();
    }
}
