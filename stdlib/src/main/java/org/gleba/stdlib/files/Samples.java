package org.gleba.stdlib.files;

import java.lang.foreign.MemorySegment;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.gpu.Transfers;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.stdlib.io.ScalarBytes;
import org.gleba.stdlib.picture.Picture;

/** Between a picture's samples and a buffer's elements. White is 1 in a float, 65535 in a u16, and otherwise 255. */
public final class Samples {
    private Samples() {}

    static Scalar loadable(DType dtype) {
        if (dtype instanceof Scalar scalar && scalar != Scalar.BOOL && scalar != Scalar.I8) {
            return scalar;
        }
        throw new GlebaError(
                ErrorKind.TYPE, "a picture cannot be loaded as " + dtype, "use u8, a wider integer or a float");
    }

    static Buffer upload(Picture picture, Scalar dtype, Stream stream, long... shape) {
        Buffer buffer = Buffer.allocate(stream.context(), dtype, shape);
        try {
            if (isStoredAs(picture, dtype)) {
                Transfers.upload(buffer, MemorySegment.ofArray(picture.bytes()), stream);
            } else {
                long[] elements = elementsBySample(picture.white(), dtype);
                Transfers.upload(buffer, (offset, piece) -> fill(piece, offset, dtype, picture, elements), stream);
            }
            return buffer;
        } catch (RuntimeException failure) {
            buffer.close();
            throw failure;
        }
    }

    /** Whether {@link #download} takes it. */
    public static boolean isPicture(Buffer buffer) {
        return buffer.dtype() instanceof Scalar scalar && isSavable(scalar) && hasPictureShape(buffer);
    }

    public static Picture download(Buffer buffer) {
        Scalar dtype = savable(buffer.dtype());
        int channels = channels(buffer);
        Picture picture = Picture.blank(buffer.extent(0), buffer.extent(1), channels, dtype == Scalar.U16);
        if (isStoredAs(picture, dtype)) {
            Transfers.download(buffer, MemorySegment.ofArray(picture.bytes()));
        } else {
            Transfers.download(buffer, (offset, piece) -> quantize(piece, offset, dtype, picture));
        }
        return picture;
    }

    private static boolean isStoredAs(Picture picture, Scalar dtype) {
        return dtype == (picture.isDeep() ? Scalar.U16 : Scalar.U8);
    }

    private static Scalar savable(DType dtype) {
        if (dtype instanceof Scalar scalar && isSavable(scalar)) {
            return scalar;
        }
        throw new GlebaError(
                ErrorKind.TYPE,
                "a buffer of " + dtype + " cannot be saved as a picture",
                "use u8 from 0 to 255, as in b.astype(u8), or floats from 0 to 1");
    }

    private static boolean isSavable(Scalar dtype) {
        return !dtype.isInteger() || dtype == Scalar.U8 || dtype == Scalar.U16;
    }

    private static boolean hasPictureShape(Buffer buffer) {
        return buffer.size() > 0
                && (buffer.rank() == 2 || (buffer.rank() == 3 && buffer.extent(2) <= Picture.MAX_CHANNELS));
    }

    private static int channels(Buffer buffer) {
        if (!hasPictureShape(buffer)) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a buffer of shape " + Shapes.describe(buffer.shape()) + " cannot be saved as a picture",
                    "a picture is [height, width] or [height, width, channels], with 1 to 4 channels, and not empty");
        }
        return buffer.rank() == 2 ? 1 : (int) buffer.extent(2);
    }

    /** The bits of the element for each possible sample. */
    private static long[] elementsBySample(int white, Scalar dtype) {
        long[] elements = new long[white + 1];
        for (int sample = 0; sample <= white; sample++) {
            double level = (double) sample / white;
            elements[sample] =
                    dtype.isFloat() ? dtype.encode(level) : Math.round(level * (dtype == Scalar.U16 ? 0xffff : 0xff));
        }
        return elements;
    }

    private static void fill(MemorySegment piece, long offset, Scalar dtype, Picture picture, long[] elements) {
        int size = dtype.size();
        int first = (int) (offset / size);
        int count = (int) (piece.byteSize() / size);
        for (int at = 0; at < count; at++) {
            ScalarBytes.put(piece, (long) at * size, dtype, elements[picture.get(first + at)]);
        }
    }

    private static void quantize(MemorySegment piece, long offset, Scalar dtype, Picture picture) {
        int size = dtype.size();
        int first = (int) (offset / size);
        int count = (int) (piece.byteSize() / size);
        for (int at = 0; at < count; at++) {
            long bits = ScalarBytes.get(piece, (long) at * size, dtype);
            double level = dtype.isFloat() ? dtype.decode(bits) : bits != 0 ? 1 : 0;
            // The cast makes NaN 0.
            picture.set(first + at, (int) (Math.min(Math.max(level, 0), 1) * 0xff + 0.5));
        }
    }
}
