package org.gleba.stdlib.picture;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.WritableRaster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.gleba.interop.error.GlebaError;

/** ImageIO's readers and writers, on bytes in memory. */
final class Codecs {
    private Codecs() {}

    interface Reading {
        Picture from(ImageReader reader) throws IOException;
    }

    static IOException damaged() {
        return new IOException("the picture is damaged or cut short");
    }

    static Picture read(String format, byte[] file, Reading reading) throws IOException {
        ImageReader reader = ImageIO.getImageReadersByFormatName(format).next();
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
            reader.setInput(in, true, true);
            Picture.requireSize(reader.getHeight(0), reader.getWidth(0));
            return reading.from(reader);
        } catch (GlebaError refusal) {
            throw refusal;
        } catch (IOException | RuntimeException failure) {
            // The readers answer bad data with unchecked exceptions too, and wrap a lack of memory.
            if (failure.getCause() instanceof OutOfMemoryError exhausted) {
                throw exhausted;
            }
            throw damaged();
        } finally {
            reader.dispose();
        }
    }

    static byte[] write(String format, Picture picture, Consumer<ImageWriteParam> settings) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
            ImageWriteParam parameters = writer.getDefaultWriteParam();
            settings.accept(parameters);
            writer.setOutput(out);
            writer.write(null, new IIOImage(image(picture), null, null), parameters);
        } finally {
            writer.dispose();
        }
        return file.toByteArray();
    }

    private static BufferedImage image(Picture picture) {
        boolean alpha = picture.channels() % 2 == 0;
        ColorModel colors = new ComponentColorModel(
                ColorSpace.getInstance(picture.channels() < 3 ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB),
                alpha,
                false,
                alpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
                picture.isDeep() ? DataBuffer.TYPE_USHORT : DataBuffer.TYPE_BYTE);
        WritableRaster raster = colors.createCompatibleWritableRaster(picture.width(), picture.height());
        Object samples = picture.isDeep() ? shorts(picture.bytes()) : picture.bytes();
        raster.setDataElements(0, 0, picture.width(), picture.height(), samples);
        return new BufferedImage(colors, raster, false, null);
    }

    private static short[] shorts(byte[] bytes) {
        short[] shorts = new short[bytes.length / 2];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asShortBuffer().get(shorts);
        return shorts;
    }
}
