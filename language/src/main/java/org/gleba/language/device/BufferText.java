package org.gleba.language.device;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.gpu.Views;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.hostdata.RawBits;
import org.gleba.language.values.Bits;
import org.gleba.language.values.FloatText;
import org.gleba.language.values.Printer;

/** Prints a buffer as NumPy prints an array: aligned, wrapped, and abridged when it is large. */
final class BufferText {
    private static final int ABRIDGE_ABOVE = 1000;
    private static final int EDGE = 3;
    private static final int LINE_WIDTH = 75;
    /** A buffer of many short axes is large even when abridged. */
    private static final int MOST_SHOWN = 1 << 20;

    private final long[] shape;
    private final boolean abridged;
    private final Iterator<String> cells;
    private final StringBuilder text = new StringBuilder();

    private BufferText(long[] shape, boolean abridged, List<String> cells) {
        this.shape = shape;
        this.abridged = abridged;
        this.cells = cells.iterator();
    }

    static String of(Buffer buffer) {
        if (buffer.size() == 0) {
            return "[]";
        }
        boolean abridged = buffer.size() > ABRIDGE_ABOVE;
        Buffer shown = abridged ? Views.ends(buffer, EDGE) : buffer;
        if (shown.size() > MOST_SHOWN) {
            return "<buffer " + buffer.dtype() + Shapes.describe(buffer.shape()) + ">";
        }
        MemorySegment bytes = HostReads.bytes(shown);
        if (buffer.rank() == 0 && buffer.dtype() instanceof Scalar type) {
            return element(type, RawBits.read(type, bytes, 0));
        }
        BufferText printer = new BufferText(buffer.shape(), abridged, cells(buffer.dtype(), bytes, (int) shown.size()));
        printer.write(0);
        return printer.text.toString();
    }

    /** A float gets the fewest digits that identify it in its own type. */
    static String element(Scalar type, long bits) {
        return type.isFloat() ? FloatText.shortest(type.decode(bits), type) : Printer.str(Bits.decode(type, bits));
    }

    private static List<String> cells(DType dtype, MemorySegment bytes, int count) {
        ElementCodec codec = new ElementCodec(dtype);
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            values.add(codec.read(bytes, i));
        }
        List<String> cells = dtype instanceof Scalar scalar && scalar.isFloat()
                ? FloatColumn.format(values.stream().map(Double.class::cast).toList(), scalar)
                : values.stream().map(Printer::str).toList();
        int width = cells.stream().mapToInt(String::length).max().orElse(0);
        return cells.stream()
                .map(cell -> " ".repeat(width - cell.length()) + cell)
                .toList();
    }

    private void write(int axis) {
        if (axis == shape.length) {
            text.append(cells.next());
            return;
        }
        boolean gap = abridged && shape[axis] > 2 * EDGE;
        text.append('[');
        for (long i = 0; i < (gap ? 2 * EDGE + 1 : shape[axis]); i++) {
            boolean dots = gap && i == EDGE;
            if (axis == shape.length - 1) {
                writeInRow(dots ? "..." : cells.next(), i == 0);
                continue;
            }
            text.append(i == 0 ? "" : "\n".repeat(shape.length - axis - 1) + " ".repeat(axis + 1));
            if (dots) {
                text.append("...");
            } else {
                write(axis + 1);
            }
        }
        text.append(']');
    }

    private void writeInRow(String cell, boolean first) {
        int column = text.length() - text.lastIndexOf("\n") - 1;
        if (!first && column + 1 + cell.length() > LINE_WIDTH - shape.length) {
            while (text.charAt(text.length() - 1) == ' ') {
                text.setLength(text.length() - 1);
            }
            text.append('\n').append(" ".repeat(shape.length));
        } else if (!first) {
            text.append(' ');
        }
        text.append(cell);
    }
}
