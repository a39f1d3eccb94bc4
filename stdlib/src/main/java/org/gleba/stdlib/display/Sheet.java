package org.gleba.stdlib.display;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.gleba.language.values.Errors;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Strings;
import org.gleba.language.values.TextTable;

/** The part of a table that is displayed: all of a small one, and the corners of a large one. */
final class Sheet {
    private static final int MOST_ROWS = 100;
    private static final int EDGE_ROWS = 10;
    private static final int MOST_COLUMNS = 20;
    private static final int EDGE_COLUMNS = 5;
    private static final int LONGEST_CELL = 200;
    private static final long GAP = -1;
    private static final Cell DOTS = new Cell("...", true);

    /** The first row is the header. */
    private final List<List<Cell>> rows = new ArrayList<>();

    private final String caption;

    /** A column in which every cell is a figure is aligned to the right. */
    record Cell(String text, boolean figure) {
        static Cell of(Object value) {
            Object flat = Strings.flatten(value);
            boolean bare = flat instanceof String text && text.chars().noneMatch(Character::isISOControl);
            String text = bare ? (String) flat : flat instanceof GlebaValue own ? own.asItem() : Printer.repr(flat);
            if (width(text) > LONGEST_CELL) {
                text = text.substring(0, text.offsetByCodePoints(0, LONGEST_CELL)) + "...";
            }
            return new Cell(text, flat instanceof Double || Numbers.isInt(flat));
        }
    }

    interface Cells {
        Cell at(long row, long column);
    }

    /** Reads only the cells that are displayed. */
    Sheet(String caption, long height, long width, LongFunction<Object> headings, Cells cells) {
        long[] shownRows = shown(height, MOST_ROWS, EDGE_ROWS);
        long[] shownColumns = shown(width, MOST_COLUMNS, EDGE_COLUMNS);
        boolean abridged = height > MOST_ROWS || width > MOST_COLUMNS;
        this.caption = abridged && caption.isEmpty()
                ? Errors.count(height, "row") + ", " + Errors.count(width, "column")
                : caption;
        rows.add(line(shownColumns, column -> Cell.of(headings.apply(column))));
        for (long row : shownRows) {
            rows.add(line(shownColumns, column -> row == GAP ? DOTS : cells.at(row, column)));
        }
    }

    private static long[] shown(long count, int most, int edge) {
        return count <= most
                ? LongStream.range(0, count).toArray()
                : LongStream.rangeClosed(0, 2L * edge)
                        .map(at -> at < edge ? at : at == edge ? GAP : count - 1 - 2L * edge + at)
                        .toArray();
    }

    private static List<Cell> line(long[] columns, LongFunction<Cell> cells) {
        return Arrays.stream(columns)
                .mapToObj(column -> column == GAP ? DOTS : cells.apply(column))
                .toList();
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }

    Display display() {
        return display(table());
    }

    static Display display(TextTable table) {
        return new TextDisplay(table.text(), html(table));
    }

    String html() {
        return html(table());
    }

    private TextTable table() {
        List<TextTable.Column> columns = new ArrayList<>();
        for (Cell heading : rows.getFirst()) {
            columns.add(new TextTable.Column(heading.text(), holdsFigures(columns.size())));
        }
        List<List<String>> body = rows.stream()
                .skip(1)
                .map(row -> row.stream().map(Cell::text).toList())
                .toList();
        return new TextTable(caption, columns, body);
    }

    private boolean holdsFigures(int column) {
        return rows.stream().skip(1).allMatch(row -> row.get(column).figure());
    }

    private static String html(TextTable table) {
        StringBuilder html = new StringBuilder("<table>");
        if (!table.caption().isEmpty()) {
            html.append("<caption>").append(Markup.escape(table.caption())).append("</caption>");
        }
        html.append("<thead>").append(htmlRow(table, table.headings(), "th")).append("</thead><tbody>\n");
        for (List<String> row : table.rows()) {
            html.append(htmlRow(table, row, "td")).append('\n');
        }
        return html.append("</tbody></table>").toString();
    }

    private static String htmlRow(TextTable table, List<String> cells, String tag) {
        StringBuilder html = new StringBuilder("<tr>");
        for (int column = 0; column < cells.size(); column++) {
            String side = table.columns().get(column).figures() ? "right" : "left";
            html.append("<" + tag + " style=\"text-align:" + side + "\">")
                    .append(Markup.escape(cells.get(column)))
                    .append("</" + tag + ">");
        }
        return html.append("</tr>").toString();
    }
}
