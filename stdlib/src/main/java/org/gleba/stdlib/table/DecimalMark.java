package org.gleba.stdlib.table;

import java.util.BitSet;
import org.gleba.language.values.Printer;
import org.gleba.stdlib.io.BadFile;
import org.jspecify.annotations.Nullable;

/** Holds a table to one decimal mark, and reads 1,234 only where the table or the script says what it means. */
final class DecimalMark {
    private static final String FIX = "say which mark the decimals follow, with decimal: \",\" or decimal: \".\"";

    private final @Nullable Character given;
    /** Where semicolons separate cells, 1.234 is as likely to be a thousand and more. */
    private final boolean pointIsDoubtful;

    private @Nullable Sighting proof;
    private @Nullable Sighting doubt;
    /** The marks that columns which were not asked for use for certain. */
    private final BitSet elsewhere = new BitSet();

    private record Sighting(Row row, int column, char mark) {
        BadFile ambiguous() {
            return row.badCell(column, "is ambiguous: its mark may separate thousands or decimals", FIX);
        }
    }

    DecimalMark(@Nullable Character given, char separator) {
        this.given = given;
        this.pointIsDoubtful = separator == ';';
    }

    /** The cell's number as Java spells it. */
    String read(Numeral numeral, Row row, int column) throws BadFile {
        char mark = numeral.mark();
        if (mark == Numeral.NO_MARK || (given != null && given == mark) || (proof != null && proof.mark() == mark)) {
            return numeral.plain();
        }
        if (given != null) {
            if (numeral.doubtful()) {
                return numeral.asThousands();
            }
            throw row.badCell(column, "is not a number with decimal: \"" + given + "\"", "mend the cell or the option");
        }
        Sighting here = new Sighting(row, column, mark);
        if (doubt != null && doubt.mark() != mark) {
            throw doubt.ambiguous();
        }
        if (proof != null) {
            String other = Printer.brief(proof.row().cell(proof.column())) + " in row "
                    + proof.row().number();
            throw numeral.doubtful()
                    ? here.ambiguous()
                    : row.badCell(column, "has another decimal mark than " + other, "use one mark throughout");
        }
        if (!numeral.doubtful()) {
            proof = here;
        } else if (doubt == null) {
            doubt = here;
        }
        return numeral.plain();
    }

    /** Looks at all of a row for what may settle a doubt. */
    void witness(Row row) {
        for (int column = 0; given == null && proof == null && elsewhere.isEmpty() && column < row.size(); column++) {
            Numeral numeral = Numeral.parse(row.cell(column));
            if (numeral != null && numeral.mark() != Numeral.NO_MARK && !numeral.doubtful()) {
                elsewhere.set(numeral.mark());
            }
        }
    }

    void finish() throws BadFile {
        if (doubt == null || proof != null || elsewhere.get(doubt.mark())) {
            return;
        }
        if (doubt.mark() == ',' || pointIsDoubtful || elsewhere.get(',')) {
            throw doubt.ambiguous();
        }
    }
}
