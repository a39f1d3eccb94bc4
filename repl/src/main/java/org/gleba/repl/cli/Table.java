package org.gleba.repl.cli;

import java.util.List;
import java.util.StringJoiner;

/** Lines text up in columns. */
final class Table {
    private static final int GAP = 2;

    private Table() {}

    /** The rows are of one length. A cell of the last column may have several lines. */
    static String of(List<List<String>> rows) {
        int last = rows.getFirst().size() - 1;
        int[] widths = new int[last];
        for (List<String> row : rows) {
            for (int column = 0; column < last; column++) {
                widths[column] = Math.max(widths[column], row.get(column).length() + GAP);
            }
        }
        StringJoiner lines = new StringJoiner("\n");
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < last; column++) {
                line.append(row.get(column))
                        .repeat(' ', widths[column] - row.get(column).length());
            }
            line.append(row.get(last).replace("\n", "\n" + " ".repeat(line.length())));
            lines.add(line.toString().stripTrailing());
        }
        return lines.toString();
    }
}
