package org.gleba.stdlib.display;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Views;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;
import org.gleba.language.device.BufferValue;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Tabular;
import org.gleba.stdlib.files.Samples;
import org.jspecify.annotations.Nullable;

/** Chooses how a value is displayed. */
final class Presenter {
    /** A matrix of floats with fewer elements than this is more likely numbers than pixels. */
    private static final int FEWEST_PIXELS = 64;

    private Presenter() {}

    /** The last value of a cell, which is never a picture. */
    static Display result(Object value) {
        if (value instanceof BufferValue buffer && buffer.isOpen()) {
            return new TextDisplay(buffer.repr() + "\n" + buffer.str());
        }
        if (value instanceof Tabular tabular) {
            return Sheet.display(tabular.table());
        }
        Sheet devices = Tables.ofDevices(value);
        if (devices != null) {
            return devices.display();
        }
        Sheet records = Tables.ofRecords(value);
        return new TextDisplay(Printer.repr(value), records == null ? null : records.html());
    }

    static Display shown(Object value, @Nullable String kind) {
        Builtin reader = value instanceof GlebaValue own ? pixelReader(own) : null;
        if (reader != null) {
            BufferValue texels = (BufferValue) reader.callOn(value, new Object[0], GlebaValue.NO_NAMES);
            try {
                return shown(texels, kind == null && pixels(texels.buffer()) != null ? "picture" : kind);
            } finally {
                texels.close();
            }
        }
        if (value instanceof Tabular tabular && (kind == null || kind.equals("table"))) {
            return Sheet.display(tabular.table());
        }
        return switch (kind) {
            case null -> guess(value);
            case "picture" -> picture(value);
            case "table" -> table(value);
            case "text" -> text(value);
            default ->
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "there is no kind " + Printer.brief(kind),
                        "the kinds are picture, table, text");
        };
    }

    /** The method that gives a buffer of the value's pixels, if it holds any. */
    private static @Nullable Builtin pixelReader(GlebaValue value) {
        return switch (value.typeName()) {
            case "texture" -> value.method("to_buffer");
            case "canvas", "window" -> value.method("read");
            default -> null;
        };
    }

    private static Display guess(Object value) {
        if (value instanceof BufferValue buffer && pixels(buffer.buffer()) != null && !isSmallMatrix(buffer.buffer())) {
            return picture(value);
        }
        Sheet sheet = Tables.of(value);
        return sheet != null ? sheet.display() : text(value);
    }

    private static boolean isSmallMatrix(Buffer buffer) {
        return buffer.rank() == 2
                && buffer.size() < FEWEST_PIXELS
                && buffer.dtype() instanceof Scalar scalar
                && !scalar.isInteger();
    }

    private static Display text(Object value) {
        return new TextDisplay(
                value instanceof BufferValue buffer ? buffer.repr() + "\n" + buffer.str() : Printer.str(value));
    }

    private static Display table(Object value) {
        Sheet sheet = Tables.of(value);
        if (sheet == null) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    Printer.brief(value) + " cannot be shown as a table",
                    "a table is a matrix, a list of maps, of devices or of equally long lists, or a map of equally long lists");
        }
        return sheet.display();
    }

    private static Display picture(Object value) {
        Buffer pixels = value instanceof BufferValue buffer ? pixels(buffer.buffer()) : null;
        if (pixels == null) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    Printer.brief(value) + " cannot be shown as a picture",
                    "a picture is [height, width] or [height, width, channels], of u8 or of floats from 0 to 1");
        }
        return new PictureDisplay(Samples.download(pixels));
    }

    /** A view with the lanes of vectors as channels; null if the buffer is no picture. */
    private static @Nullable Buffer pixels(Buffer buffer) {
        Buffer pixels = buffer;
        if (buffer.rank() == 2 && buffer.dtype() instanceof VectorType vector) {
            Buffer spread = Views.cut(
                    buffer,
                    new Views.Run(0, buffer.extent(0), 1),
                    new Views.Run(0, buffer.extent(1), 1),
                    new Views.NewAxis());
            pixels = Views.range(Views.reinterpret(spread, vector.element()), 2, 0, vector.lanes());
        }
        return Samples.isPicture(pixels) ? pixels : null;
    }
}
