package org.gleba.stdlib.table;

import java.util.List;
import org.gleba.stdlib.io.BadFile;
import org.jspecify.annotations.Nullable;

/**
 * How a table starts.
 *
 * @param body how many of the first rows come before the data: titles, and the header
 */
record Heading(@Nullable Row header, int body) {
    /** {@code rows} are the table's first ones, and none is empty. */
    static Heading find(List<Row> rows, TableRequest request) throws BadFile {
        if (Boolean.FALSE.equals(request.header())) {
            return new Heading(null, 0);
        }
        int data = firstData(rows);
        int header = widest(rows, data);
        if (header >= 0 && data < rows.size() && isTitle(rows.get(header), rows.get(data))) {
            header = -1;
        }
        int named = withNames(rows, header, data, request.names());
        if (named >= 0 || header >= 0) {
            return at(rows, named >= 0 ? named : header);
        }
        if (request.header() != null) {
            return at(rows, data);
        }
        if (data + 1 < rows.size()) {
            refuseMixed(rows.get(data), rows.get(data + 1));
        }
        return new Heading(null, data);
    }

    private static Heading at(List<Row> rows, int header) {
        return new Heading(rows.get(header), header + 1);
    }

    /** The first row with a number, but for notes such as "Year, 2024" above a wider row of names. */
    private static int firstData(List<Row> rows) {
        int data = -1;
        int widest = 0;
        int widestNames = 0;
        for (int at = 0; at < rows.size(); at++) {
            Row row = rows.get(at);
            int filled = row.filledCells();
            if (row.hasNumber()) {
                data = data < 0 ? at : data;
                if (row.isNumber(row.indent()) || widestNames > 1) {
                    break;
                }
            } else if (filled > widest || (filled == widest && standsApart(rows, at))) {
                data = -1;
                widestNames = filled;
            }
            widest = Math.max(widest, filled);
        }
        return data < 0 ? rows.size() : data;
    }

    /** Of two equally wide rows the second is data, and so an error, unless an empty row sets it apart. */
    private static int widest(List<Row> rows, int end) {
        int best = -1;
        int bestFilled = 0;
        for (int at = 0; at < end; at++) {
            int filled = rows.get(at).filledCells();
            if (filled > bestFilled || (filled == bestFilled && standsApart(rows, at))) {
                best = at;
                bestFilled = filled;
            }
        }
        return best;
    }

    private static boolean standsApart(List<Row> rows, int at) {
        return at > 0 && rows.get(at).number() > rows.get(at - 1).number() + 1;
    }

    private static boolean isTitle(Row row, Row data) {
        return row.width() == 1 && data.width() > 1;
    }

    /** Names that the script asks for settle which row is the header. Among data they count only if none is known. */
    private static int withNames(List<Row> rows, int header, int data, List<String> names) {
        int end = header < 0 ? Math.min(data + 1, rows.size()) : data;
        int least = header < 0 ? 1 : rows.get(header).filledCells();
        int found = -1;
        for (int at = Math.max(header, 0); at < end && !names.isEmpty(); at++) {
            if (rows.get(at).filledCells() >= least && new ColumnNames(rows.get(at)).hasAll(names)) {
                found = at;
            }
        }
        return found;
    }

    private static void refuseMixed(Row first, Row second) throws BadFile {
        for (int column = 0; column < first.size(); column++) {
            if (!first.cell(column).isEmpty() && !first.isNumber(column) && second.isNumber(column)) {
                throw first.badCell(
                        column,
                        "is not a number, though others in its row are",
                        "say header: true if the row names the columns, or else header: false");
            }
        }
    }
}
