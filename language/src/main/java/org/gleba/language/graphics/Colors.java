package org.gleba.language.graphics;

import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Strings;
import org.gleba.language.values.Values;
import org.gleba.language.values.VectorValue;

/** Reads a color as red, green, blue and alpha. */
final class Colors {
    private static final String FORMS =
            "a color is [r, g, b] or [r, g, b, a] from 0 to 1, a gray level, or \"#rrggbb\"";

    private Colors() {}

    static double[] read(Arguments arguments, int position) {
        return read(arguments.get(position), "the color of " + arguments.function());
    }

    static double[] read(Object given, String subject) {
        Object value = Strings.flatten(Foreign.plain(given));
        if (value instanceof String text) {
            return parse(text, subject);
        } else if (Numbers.of(value) != null) {
            double gray = number(value, subject);
            return new double[] {gray, gray, gray, 1};
        } else if (!(value instanceof ListValue || value instanceof VectorValue)) {
            throw new GlebaError(ErrorKind.TYPE, subject + " cannot be " + Values.describe(value), FORMS);
        }
        long length = ((GlebaValue) value).length();
        if (length != 3 && length != 4) {
            throw new GlebaError(ErrorKind.VALUE, subject + " needs 3 or 4 numbers, not " + length, FORMS);
        }
        double[] color = {0, 0, 0, 1};
        Iterator<Object> channels = Values.iterate(value);
        for (int i = 0; i < length && channels.hasNext(); i++) {
            color[i] = number(channels.next(), subject);
        }
        return color;
    }

    private static double number(Object value, String subject) {
        Object number = Numbers.read(value);
        if (number == null) {
            throw new GlebaError(ErrorKind.TYPE, subject + " cannot hold " + Values.describe(value), FORMS);
        }
        return Numbers.toDouble(number);
    }

    /** One or two digits for each channel. */
    private static double[] parse(String text, String subject) {
        int digits = text.length() - 1;
        if (!text.startsWith("#")
                || !List.of(3, 4, 6, 8).contains(digits)
                || !text.chars().skip(1).allMatch(HexFormat::isHexDigit)) {
            throw new GlebaError(ErrorKind.VALUE, subject + " cannot be " + Printer.brief(text), FORMS);
        }
        int each = digits > 4 ? 2 : 1;
        double[] color = {0, 0, 0, 1};
        for (int i = 0; i < digits / each; i++) {
            color[i] = HexFormat.fromHexDigits(text, 1 + i * each, 1 + (i + 1) * each) / (each == 2 ? 255.0 : 15.0);
        }
        return color;
    }
}
