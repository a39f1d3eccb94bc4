package org.gleba.stdlib.display;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Transfers;
import org.gleba.interop.gpu.Views;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.device.BufferValue;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Bits;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Foreign;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Printer;
import org.gleba.language.values.RangeValue;
import org.gleba.language.values.Values;
import org.gleba.stdlib.chart.Chart;
import org.gleba.stdlib.chart.Series;
import org.gleba.stdlib.io.ScalarBytes;

/** Makes a chart of the arguments of {@code plot}. */
final class Plots {
    static final String PARAMETERS = "x, y = nil, *, title = nil, xlabel = nil, ylabel = nil, labels = nil";

    private static final int TITLE = 2;
    private static final int X_LABEL = 3;
    private static final int Y_LABEL = 4;
    private static final int LABELS = 5;
    private static final int MOST_SERIES = 32;
    private static final int MOST_POINTS = 1 << 26;
    private static final int LONGEST_TEXT = 100;

    private Plots() {}

    static Chart chart(Arguments arguments) {
        double[] x = arguments.has(1) ? numbers(arguments.plain(0)) : null;
        Object y = arguments.plain(x == null ? 0 : 1);
        List<Object> lines = lines(y);
        List<String> names = names(arguments, y, lines.size());
        List<Series> series = new ArrayList<>();
        for (Object line : lines) {
            double[] heights = numbers(line);
            if (x != null && x.length != heights.length) {
                throw Errors.value("x has " + Errors.count(x.length, "number") + ", but y has " + heights.length);
            }
            series.add(Series.of(names.get(series.size()), x != null ? x : positions(heights.length), heights));
        }
        return new Chart(
                oneLine(arguments.has(TITLE) ? arguments.string(TITLE) : ""),
                oneLine(arguments.has(X_LABEL) ? arguments.string(X_LABEL) : ""),
                oneLine(arguments.has(Y_LABEL) ? arguments.string(Y_LABEL) : ""),
                List.copyOf(series));
    }

    private static List<Object> lines(Object y) {
        if (y instanceof MapValue map && map.length() > 0) {
            requireFew(map.length());
            return map.entries().stream().map(MapValue.Entry::value).toList();
        }
        if (y instanceof BufferValue matrix
                && matrix.buffer().rank() == 2
                && matrix.buffer().extent(1) > 0) {
            requireFew(matrix.buffer().extent(1));
            return List.of(ListValue.collect(matrix.borrowed()
                            .wrap(Views.transpose(matrix.buffer()))
                            .iterate())
                    .toArray());
        }
        if (y instanceof ListValue list && list.size() > 0 && isSequence(Foreign.plain(list.get(0)))) {
            requireFew(list.size());
            return List.of(list.toArray());
        }
        return List.of(y);
    }

    private static boolean isSequence(Object value) {
        return value instanceof ListValue
                || value instanceof RangeValue
                || (value instanceof BufferValue buffer && buffer.buffer().rank() > 0);
    }

    private static void requireFew(long count) {
        if (count > MOST_SERIES) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a plot has at most " + MOST_SERIES + " lines, not " + count,
                    "each column of a matrix is a line, and so is each list within a list");
        }
    }

    private static List<String> names(Arguments arguments, Object y, int count) {
        List<Object> names = Collections.nCopies(count, "");
        if (arguments.has(LABELS)) {
            names = arguments.get(LABELS) instanceof String name
                    ? List.of(name)
                    : List.of(arguments.items(LABELS).toArray());
        } else if (y instanceof MapValue map && map.length() > 0) {
            names = map.entries().stream().map(MapValue.Entry::key).toList();
        }
        if (names.size() != count) {
            throw Errors.value(
                    "the plot has " + Errors.count(count, "line") + ", but " + Errors.count(names.size(), "label"));
        }
        return names.stream().map(name -> oneLine(Printer.str(name))).toList();
    }

    /** Control characters would steer a terminal. */
    private static String oneLine(String text) {
        StringBuilder line = new StringBuilder();
        text.codePoints()
                .limit(LONGEST_TEXT)
                .forEach(character -> line.appendCodePoint(Character.isISOControl(character) ? ' ' : character));
        return line.length() < text.length() ? line + "..." : line.toString();
    }

    private static double[] positions(int count) {
        double[] positions = new double[count];
        Arrays.setAll(positions, at -> at);
        return positions;
    }

    private static double[] numbers(Object given) {
        Object value = Foreign.plain(given);
        if (value instanceof BufferValue buffer
                && buffer.buffer().rank() == 1
                && buffer.buffer().dtype() instanceof Scalar type) {
            return download(buffer.buffer(), type);
        }
        if (!(value instanceof ListValue || value instanceof RangeValue)) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "cannot plot " + Printer.brief(value),
                    "a line is a list, a range or a buffer of one axis, and holds numbers");
        }
        double[] numbers = room(((GlebaValue) value).length());
        Iterator<Object> items = Values.iterate(value);
        for (int at = 0; at < numbers.length && items.hasNext(); at++) {
            numbers[at] = number(items.next());
        }
        return numbers;
    }

    private static double number(Object item) {
        if (item instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        Object number = item == Nil.VALUE ? Double.valueOf(Double.NaN) : Numbers.read(item);
        if (number == null) {
            throw Errors.type("cannot plot " + Printer.brief(item) + ", which is not a number");
        }
        return Numbers.toDouble(number);
    }

    private static double[] download(Buffer buffer, Scalar type) {
        double[] numbers = room(buffer.size());
        int size = type.size();
        Transfers.download(buffer, (offset, piece) -> {
            for (long at = 0; at < piece.byteSize(); at += size) {
                long bits = ScalarBytes.get(piece, at, type);
                numbers[(int) ((offset + at) / size)] =
                        type.isFloat() ? type.decode(bits) : number(Bits.decode(type, bits));
            }
        });
        return numbers;
    }

    private static double[] room(long count) {
        if (count > MOST_POINTS) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a line has at most " + MOST_POINTS + " points, not " + count,
                    "plot a part of them, as in y[::100]");
        }
        return new double[(int) count];
    }
}
