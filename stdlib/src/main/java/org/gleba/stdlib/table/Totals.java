package org.gleba.stdlib.table;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gleba.stdlib.io.BadFile;
import org.jspecify.annotations.Nullable;

/** Notices a row of totals, which would pass for data when only columns of numbers are read. */
final class Totals {
    private static final Pattern LABEL = Pattern.compile(
            "(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt|totale|totaal|somme|suma)(?: ?\\(.*\\))? ?:?",
            Pattern.CASE_INSENSITIVE);
    /** The cells that were added may be shown rounded. */
    private static final double TOLERANCE = 1e-3;

    private final Matcher label = LABEL.matcher("");
    private double sum;
    private long rows;
    private long labelled;
    private @Nullable Row last;

    /** {@code value} is the row's first number that was read. */
    void see(Row row, double value) throws BadFile {
        last = null;
        String first = row.cell(row.indent());
        if (label.reset(first).matches()) {
            if (rows > 1 && sum != 0 && Math.abs(value - sum) <= TOLERANCE * Math.abs(sum)) {
                throw refusal(row);
            }
            last = row;
            labelled++;
        }
        sum += Double.isNaN(value) ? 0 : value;
        rows++;
    }

    /** A label that comes again and again is a category. */
    void finish() throws BadFile {
        if (last != null && labelled == 1 && rows > 1) {
            throw refusal(last);
        }
    }

    private static BadFile refusal(Row row) {
        return row.badCell(row.indent(), "marks a row of totals", "delete the row, or rename it if it is data");
    }
}
