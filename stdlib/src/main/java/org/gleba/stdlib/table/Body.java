package org.gleba.stdlib.table;

import java.io.IOException;
import java.util.List;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Printer;
import org.gleba.stdlib.io.BadFile;
import org.jspecify.annotations.Nullable;

/** Takes the rows under the header, checks that they form a table, and keeps the numbers that were asked for. */
final class Body {
    private static final String RAGGED =
            "give each row the same cells, and quote those that hold the separator; or name another with separator:";

    /** The header, or else the first row. */
    private final Row model;
    /** Empty columns to the left of the table. */
    private final int margin;

    private final int @Nullable [] picked;
    private final boolean oneAxis;
    private final DecimalMark decimalMark;
    private final Cells cells;
    private final Grid grid;
    private final Totals totals = new Totals();

    private int width;
    private Row shortest;
    private @Nullable Row narrowest;
    private int narrowestWidth = Integer.MAX_VALUE;

    /** {@code start} is the first few rows, which are still to be added. */
    Body(@Nullable Row header, List<Row> start, TableRequest request, char separator) throws BadFile {
        model = header == null ? start.getFirst() : header;
        shortest = model;
        width = model.width();
        int indent = header == null ? 0 : header.indent();
        int reach = width;
        for (Row row : start) {
            indent = Math.min(indent, row.indent());
            reach = Math.max(reach, row.width());
        }
        margin = indent;
        picked = request.columns() == null ? null : pick(request.columns(), header, reach);
        oneAxis = request.oneAxis();
        decimalMark = new DecimalMark(request.decimal(), separator);
        cells = new Cells(request.dtype(), decimalMark);
        grid = new Grid(cells.dtype());
    }

    private int[] pick(List<Object> columns, @Nullable Row header, int reach) throws BadFile {
        ColumnNames names = header == null ? null : new ColumnNames(header);
        int count = reach - margin;
        int[] positions = new int[columns.size()];
        for (int at = 0; at < positions.length; at++) {
            Object column = columns.get(at);
            String missing = "it has no column " + Printer.brief(column);
            if (column instanceof Long position) {
                if (position < -count || position >= count) {
                    throw new BadFile(missing, "its positions run from 0 to " + (count - 1));
                }
                positions[at] = margin + Math.floorMod(position, count);
            } else if (names == null) {
                throw new BadFile(missing + ", as it has no header", "pick one by its position, as in column: 0");
            } else {
                positions[at] = names.find((String) column);
            }
        }
        return positions;
    }

    void add(Row row) throws BadFile {
        int rowWidth = row.width();
        if (rowWidth == 0 && !(row.isQuotedNothing() && model.size() == 1)) {
            return;
        }
        if (rowWidth > model.size()) {
            throw ragged(row, model.size());
        }
        width = Math.max(width, rowWidth);
        shortest = row.size() < shortest.size() ? row : shortest;
        if (shortest.size() < width) {
            throw ragged(shortest, shortest.size());
        }
        if (picked == null) {
            addAll(row, Math.max(rowWidth, margin));
        } else {
            addPicked(row, picked);
        }
    }

    private void addAll(Row row, int rowWidth) throws BadFile {
        if (margin > 0 && row.indent() < margin) {
            throw row.badCell(row.indent(), "lies to the left of the table", "give its column a name, or empty it");
        }
        for (int column = margin; column < rowWidth; column++) {
            grid.add(cells.bits(row, column));
        }
        grid.endRow(rowWidth - margin);
        if (rowWidth < narrowestWidth) {
            narrowest = row;
            narrowestWidth = rowWidth;
        }
    }

    private void addPicked(Row row, int[] columns) throws BadFile {
        long first = cells.bits(row, columns[0]);
        grid.add(first);
        for (int at = 1; at < columns.length; at++) {
            grid.add(cells.bits(row, columns[at]));
        }
        grid.endRow(columns.length);
        decimalMark.witness(row);
        totals.see(row, Double.longBitsToDouble(Scalar.F64.cast(cells.dtype(), first)));
    }

    private BadFile ragged(Row row, int column) {
        int expected = row.size() < width ? width : model.size();
        return row.problem(column, "the row has " + Errors.count(row.size(), "cell") + ", not " + expected, RAGGED);
    }

    Buffer finish(Stream stream) throws IOException {
        decimalMark.finish();
        totals.finish();
        if (narrowest != null && narrowestWidth < width) {
            // The empty cell at its end proved to be inside the table, so the dtype must have a value for it.
            cells.bits(narrowest, narrowestWidth);
        }
        return grid.upload(picked == null ? width - margin : picked.length, oneAxis, stream);
    }
}
