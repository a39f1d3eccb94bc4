package org.gleba.stdlib.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.values.Errors;
import org.gleba.language.values.FloatText;
import org.gleba.stdlib.io.Pieces;
import org.gleba.stdlib.io.ScalarBytes;
import org.jspecify.annotations.Nullable;

/** Writes a buffer of one or two axes as CSV or TSV. */
public final class TableWriter {
    /** A spreadsheet runs a cell that starts with one of these, quoted or not. */
    private static final String FORMULA_STARTS = "=+-@";

    private static final int BUFFER_CHARS = 1 << 16;

    private final Writer text;
    private final Scalar dtype;
    private final long columns;
    private final char separator;
    private long written;

    private TableWriter(Writer text, Scalar dtype, long columns, char separator) {
        this.text = text;
        this.dtype = dtype;
        this.columns = columns;
        this.separator = separator;
    }

    public static void write(OutputStream output, Buffer buffer, char separator, @Nullable List<String> header)
            throws IOException {
        if (!(buffer.dtype() instanceof Scalar dtype)) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "a buffer of " + buffer.dtype() + " cannot be saved as a table",
                    "a cell holds one number; NPY takes any dtype");
        }
        long columns = buffer.rank() == 2 ? buffer.extent(1) : buffer.rank() == 1 ? 1 : 0;
        if (columns < 1 || columns > Rows.MAX_COLUMNS) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a buffer of shape " + Shapes.describe(buffer.shape()) + " cannot be saved as a table",
                    "a table is [rows] or [rows, columns], with 1 to " + Rows.MAX_COLUMNS + " columns");
        }
        Writer text = new BufferedWriter(new OutputStreamWriter(output, StandardCharsets.UTF_8), BUFFER_CHARS);
        if (header != null) {
            text.write(headerLine(header, columns, separator));
        }
        Pieces.download(buffer, new TableWriter(text, dtype, columns, separator)::writeCells);
        text.flush();
    }

    private static String headerLine(List<String> names, long columns, char separator) throws IOException {
        if (names.size() != columns) {
            throw Errors.value("the header has " + Errors.count(names.size(), "name") + ", but the table has "
                    + Errors.count(columns, "column"));
        }
        StringWriter line = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder()
                .fieldSeparator(separator)
                .quoteStrategy(QuoteStrategies.ALWAYS)
                .lineDelimiter(LineDelimiter.LF)
                .build(line)) {
            csv.writeRecord(names.stream().map(TableWriter::asText).toList());
        }
        return line.toString();
    }

    private static String asText(String name) {
        String visible = Row.trim(name);
        return !visible.isEmpty() && FORMULA_STARTS.indexOf(visible.charAt(0)) >= 0 ? "'" + name : name;
    }

    private void writeCells(MemorySegment piece) throws IOException {
        for (long offset = 0; offset < piece.byteSize(); offset += dtype.size()) {
            text.write(spell(ScalarBytes.get(piece, offset, dtype)));
            text.write(++written % columns == 0 ? '\n' : separator);
        }
    }

    private String spell(long bits) {
        if (!dtype.isFloat()) {
            return dtype == Scalar.U64 ? Long.toUnsignedString(bits) : Long.toString(bits);
        }
        double value = dtype.decode(bits);
        if (dtype != Scalar.F32 || !Double.isFinite(value)) {
            return FloatText.shortest(value, dtype);
        }
        // Java finds an f32's digits many times faster, but spells exponents its own way.
        String digits = Float.toString((float) value);
        return digits.indexOf('E') < 0 ? digits : FloatText.shortest(Double.parseDouble(digits));
    }
}
