package org.gleba.language.values;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** A table whose cells are already text. The caption may be empty, and each row has a cell for each column. */
public record TextTable(String caption, List<Column> columns, List<List<String>> rows) {
    private static final String[] TIME_UNITS = {"ns", "us", "ms", "s"};
    private static final String[] BYTE_UNITS = {"B", "kB", "MB", "GB", "TB"};

    /** Figures are aligned to the right. */
    public record Column(String heading, boolean figures) {
        public static Column words(String heading) {
            return new Column(heading, false);
        }

        public static Column figures(String heading) {
            return new Column(heading, true);
        }
    }

    /** Such as "12.3 us". */
    public static String seconds(double seconds) {
        return scaled(seconds * 1e9, TIME_UNITS);
    }

    /** Such as "4.19 MB". */
    public static String bytes(double bytes) {
        return scaled(bytes, BYTE_UNITS);
    }

    private static String scaled(double amount, String[] units) {
        int unit = 0;
        double rest = amount;
        while (rest >= 999.5 && unit < units.length - 1) {
            rest /= 1000;
            unit++;
        }
        int decimals = unit == 0 || rest >= 99.95 ? 0 : rest >= 9.995 ? 1 : 2;
        return String.format(Locale.ROOT, "%." + decimals + "f %s", rest, units[unit]);
    }

    /** In lined-up columns, without a last newline. */
    public String text() {
        int[] widths = new int[columns.size()];
        for (int column = 0; column < widths.length; column++) {
            widths[column] = width(columns.get(column).heading());
            for (List<String> row : rows) {
                widths[column] = Math.max(widths[column], width(row.get(column)));
            }
        }
        StringJoiner text = new StringJoiner("\n", caption.isEmpty() ? "" : caption + "\n", "");
        text.add(line(headings(), widths));
        rows.forEach(row -> text.add(line(row, widths)));
        return text.toString();
    }

    public List<String> headings() {
        return columns.stream().map(Column::heading).toList();
    }

    private String line(List<String> cells, int[] widths) {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < widths.length; column++) {
            String cell = cells.get(column);
            String padding = " ".repeat(widths[column] - width(cell));
            line.append(columns.get(column).figures() ? padding + cell : cell + padding)
                    .append("  ");
        }
        return line.toString().stripTrailing();
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }
}
