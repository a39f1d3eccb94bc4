package org.gleba.stdlib.table;

import java.util.List;
import org.gleba.language.values.Printer;
import org.gleba.stdlib.io.BadFile;

/** Works out from the start of a file what separates its cells. */
final class Separators {
    /** The comma is last, since the others are seldom in a file by chance. */
    private static final List<Character> CANDIDATES = List.of('\t', ';', '|', ',');
    /** For a table of one column: it is in no text. */
    private static final char NONE = '\u001f';

    private static final int SAMPLE_ROWS = 200;

    private Separators() {}

    static char choose(String start, TableRequest request) throws BadFile {
        char best = NONE;
        long bestScore = -1;
        for (char candidate : CANDIDATES) {
            long score = start.indexOf(candidate) < 0 ? -1 : score(Rows.sample(start, candidate, SAMPLE_ROWS));
            if (score > bestScore) {
                best = candidate;
                bestScore = score;
            }
        }
        return best == ',' && commasAreDecimal(start, request) ? NONE : best;
    }

    /** A TSV file that has commas in place of tabs would otherwise load as one column of decimals. */
    static char tab(String start, TableRequest request) throws BadFile {
        if (start.indexOf('\t') < 0
                && request.decimal() == null
                && request.names().isEmpty()) {
            List<Row> rows = Rows.sample(start, ',', SAMPLE_ROWS);
            int first = firstWithNumber(rows);
            if (first > 0
                    && rows.get(first).size() > 1
                    && rows.get(first - 1).size() == rows.get(first).size()) {
                throw ambiguous(rows.get(first), "in a file without tabs");
            }
        }
        return '\t';
    }

    /** Numbers under a header of their width count most, and then how much of the text is numbers. */
    private static long score(List<Row> rows) {
        int first = firstWithNumber(rows);
        boolean splits = false;
        long digits = 0;
        for (Row row : rows.subList(Math.max(first, 0), rows.size())) {
            splits |= row.size() > 1;
            for (int column = 0; column < row.size(); column++) {
                digits += row.isNumber(column) ? row.cell(column).length() : 0;
            }
        }
        boolean aligned = first == 0
                || (first > 0 && rows.get(first - 1).size() == rows.get(first).size());
        if (!splits) {
            // Rows that are too short for their header are an error to report, not a table of one column.
            return first > 0 && rows.get(first - 1).size() > 1 ? 0 : -1;
        }
        return digits + (aligned && rows.get(first).size() > 1 ? Integer.MAX_VALUE : 0);
    }

    /** Lines such as 1,5 are two columns, or one with a decimal comma. */
    private static boolean commasAreDecimal(String start, TableRequest request) throws BadFile {
        List<Row> rows = Rows.sample(start, ',', SAMPLE_ROWS);
        int first = firstWithNumber(rows);
        if (first < 0 || (first > 0 && rows.get(first - 1).size() > 1)) {
            return false;
        }
        Row split = null;
        for (Row row : rows.subList(first, rows.size())) {
            if (Numeral.parse(Row.trim(String.join(",", row.fields()))) == null) {
                return false;
            }
            split = split == null && row.size() > 1 ? row : split;
        }
        if (request.decimal() != null) {
            return request.decimal() == ',' || !request.names().isEmpty();
        }
        if (first > 0 && split != null && request.names().isEmpty()) {
            throw ambiguous(split, "under a heading of one cell");
        }
        return first > 0;
    }

    private static BadFile ambiguous(Row row, String where) {
        return row.problem(
                0,
                Printer.brief(String.join(",", row.fields())) + " is ambiguous " + where,
                "say decimal: \",\" if it is one number, or separator: \",\" if it is several");
    }

    /** A title such as "Sales, 2024" does not count. */
    private static int firstWithNumber(List<Row> rows) {
        for (int at = 0; at < rows.size(); at++) {
            Row row = rows.get(at);
            boolean likeNext = at + 1 == rows.size() || rows.get(at + 1).size() == row.size();
            if (row.isNumber(0) || (likeNext && row.hasNumber())) {
                return at;
            }
        }
        return -1;
    }
}
