package org.gleba.stdlib.display;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.gleba.language.values.Errors;
import org.gleba.language.values.GlebaValue;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Printer;
import org.gleba.language.values.Strings;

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
        return new TextDisplay(text(), html());
    }

    private boolean holdsFigures(int column) {
        return rows.stream().skip(1).allMatch(row -> row.get(column).figure());
    }

    private String text() {
        List<StringBuilder> lines = rows.stream().map(_ -> new StringBuilder()).toList();
        for (int column = 0; column < rows.getFirst().size(); column++) {
            int widest = 0;
            for (List<Cell> row : rows) {
                widest = Math.max(widest, width(row.get(column).text()));
            }
            boolean figures = holdsFigures(column);
            for (int row = 0; row < rows.size(); row++) {
                String text = rows.get(row).get(column).text();
                String padding = " ".repeat(widest - width(text));
                lines.get(row).append(figures ? padding + text : text + padding).append("  ");
            }
        }
        StringJoiner text = new StringJoiner("\n", caption.isEmpty() ? "" : caption + "\n", "");
        lines.forEach(line -> text.add(line.toString().stripTrailing()));
        return text.toString();
    }

    String html() {
        StringBuilder html = new StringBuilder("<table>");
        if (!caption.isEmpty()) {
            html.append("<caption>").append(Markup.escape(caption)).append("</caption>");
        }
        List<String> styles = new ArrayList<>();
        for (int column = 0; column < rows.getFirst().size(); column++) {
            styles.add(" style=\"text-align:" + (holdsFigures(column) ? "right" : "left") + "\">");
        }
        for (int row = 0; row < rows.size(); row++) {
            String tag = row == 0 ? "th" : "td";
            html.append(row == 0 ? "<thead><tr>" : "<tr>");
            for (int column = 0; column < styles.size(); column++) {
                String text = Markup.escape(rows.get(row).get(column).text());
                html.append("<" + tag + styles.get(column) + text + "</" + tag + ">");
            }
            html.append(row == 0 ? "</tr></thead><tbody>\n" : "</tr>\n");
        }
        return html.append("</tbody></table>").toString();
    }
}
