package org.gleba.language.hostdata;

import java.util.Arrays;
import java.util.Objects;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Copies;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.gpu.Transfers;
import org.gleba.interop.gpu.Views;
import org.gleba.interop.ir.DType;
import org.jspecify.annotations.Nullable;

/** Copies between buffers and hosts' arrays. Elements go in C order, so a flat array suits a buffer of any shape. */
public final class BulkCopies {
    private BulkCopies() {}

    /** A new buffer. {@code wanted} converts typed elements, and says what raw bytes are. */
    public static Buffer create(HostArray array, @Nullable DType wanted, MemoryKind kind, Stream stream) {
        DType dtype = wanted != null ? wanted : array.type;
        Conversion conversion = new Conversion(array, dtype);
        Buffer buffer = Buffer.allocate(stream.context(), dtype, shapeOf(array, dtype, conversion), kind);
        try {
            Transfers.upload(buffer, conversion::toDevice, stream);
            return buffer;
        } catch (RuntimeException failure) {
            buffer.close();
            throw failure;
        }
    }

    /** {@code target[...] = array}. Typed elements that do not fill the target are broadcast. */
    public static void assign(Buffer target, HostArray array, Stream stream) {
        Conversion conversion = new Conversion(array, target.dtype());
        boolean fills = fills(array, target, conversion);
        if (!fills && (array.kind == HostArray.Kind.RAW || !stretches(array, target, conversion))) {
            throw misfit(array, target, conversion);
        } else if (fills && conversion.isExact()) {
            Transfers.upload(target, conversion::toDevice, stream);
            return;
        }
        // By way of a new buffer, so that a number that does not fit leaves the target as it was.
        try (Buffer source = create(array, target.dtype(), MemoryKind.DEVICE, stream)) {
            Copies.copy(target, fills ? Objects.requireNonNull(Views.reshape(source, target.shape())) : source, stream);
        }
    }

    public static void readInto(Buffer source, HostArray array) {
        Conversion conversion = new Conversion(array, source.dtype());
        if (!array.storage.isWritable()) {
            throw array.wrongValue("is read-only", null);
        } else if (!conversion.isExact()) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    array.subject + " holds " + array.type + ", but the buffer holds " + source.dtype(),
                    "convert the buffer first, with .astype(" + array.type + ")");
        } else if (!fills(array, source, conversion)) {
            throw misfit(array, source, conversion);
        }
        Transfers.download(source, conversion::toHost);
    }

    private static long[] shapeOf(HostArray array, DType dtype, Conversion conversion) {
        int items = conversion.itemsPerElement();
        long[] shape = array.shape.clone();
        int last = shape.length - 1;
        if (items == 1) {
            return shape;
        } else if (last < 0 || shape[last] % items != 0) {
            throw array.wrongValue(
                    "has " + (last > 0 ? "rows of " : "") + (last < 0 ? 1 : shape[last]) + unit(array) + ", but each "
                            + dtype + " takes " + items,
                    null);
        }
        shape[last] /= items;
        return last > 0 && shape[last] == 1 ? Arrays.copyOf(shape, last) : shape;
    }

    private static boolean fills(HostArray array, Buffer buffer, Conversion conversion) {
        if (array.size() != buffer.size() * conversion.itemsPerElement()) {
            return false;
        }
        return array.shape.length <= 1
                || buffer.rank() <= 1
                || buffer.size() == 0
                || array.kind == HostArray.Kind.RAW
                || Arrays.equals(shapeOf(array, buffer.dtype(), conversion), buffer.shape());
    }

    private static boolean stretches(HostArray array, Buffer target, Conversion conversion) {
        long[] shape = shapeOf(array, target.dtype(), conversion);
        for (int back = 1; back <= shape.length; back++) {
            long extent = shape[shape.length - back];
            if (extent != 1 && (back > target.rank() || extent != target.extent(target.rank() - back))) {
                return false;
            }
        }
        return true;
    }

    private static GlebaError misfit(HostArray array, Buffer buffer, Conversion conversion) {
        String own = array.shape.length > 1 ? "the shape " + Shapes.describe(array.shape) : array.size() + unit(array);
        return array.wrongValue(
                "has " + own + ", but the buffer has " + buffer.size() * conversion.itemsPerElement() + unit(array)
                        + ", as " + buffer.dtype() + Shapes.describe(buffer.shape()),
                null);
    }

    private static String unit(HostArray array) {
        return array.kind == HostArray.Kind.RAW ? " bytes" : " numbers";
    }
}
