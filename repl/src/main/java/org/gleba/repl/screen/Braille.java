package org.gleba.repl.screen;

import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.gleba.stdlib.chart.Chart;
import org.gleba.stdlib.chart.Scale;
import org.gleba.stdlib.chart.Series;

/** Draws a chart with eight dots to a character, so that its labels are the terminal's own text. */
final class Braille {
    private static final int MOST_COLUMNS = 100;
    private static final int MOST_ROWS = 15;
    /** The lines around the dots: title, label, axis, numbers, label and legend. */
    private static final int FRAME_ROWS = 6;

    private static final char BLANK = '\u2800';
    private static final int[][] DOTS = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};

    private final Chart chart;
    private final Scale across;
    private final Scale up;
    private final String[] labels;
    private final int margin;
    private final int width;
    private final int height;
    private final int[][] dots;
    private final int[][] colors;

    private Braille(Chart chart, int columns, int rows) {
        this.chart = chart;
        across = chart.xScale();
        up = chart.yScale();
        // An odd height has a middle row to label.
        height = Math.clamp(rows - FRAME_ROWS, 3, MOST_ROWS) | 1;
        labels = new String[height];
        Arrays.fill(labels, "");
        labels[0] = up.label(up.high());
        labels[height / 2] = up.label((up.low() + up.high()) / 2);
        labels[height - 1] = up.label(up.low());
        margin = Arrays.stream(labels).mapToInt(String::length).max().orElseThrow() + 1;
        width = Math.max(Math.min(columns, MOST_COLUMNS) - margin - 2, 4);
        dots = new int[height][width];
        colors = new int[height][width];
    }

    static String of(Chart chart, int columns, int rows) {
        Braille canvas = new Braille(chart, columns, rows);
        for (int position = 0; position < chart.series().size(); position++) {
            List<Series.Point> points = chart.series().get(position).points();
            for (int at = 0; at < points.size(); at++) {
                canvas.line(points.get(points.get(at).joined() ? at - 1 : at), points.get(at), Chart.color(position));
            }
        }
        return canvas.text();
    }

    private void line(Series.Point from, Series.Point to, int color) {
        double x = across.fraction(from.x()) * (2 * width - 1);
        double y = (1 - up.fraction(from.y())) * (4 * height - 1);
        double dx = across.fraction(to.x()) * (2 * width - 1) - x;
        double dy = (1 - up.fraction(to.y())) * (4 * height - 1) - y;
        int steps = (int) Math.max(Math.abs(dx), Math.abs(dy)) + 1;
        for (int step = 0; step <= steps; step++) {
            int column = (int) Math.round(x + dx * step / steps);
            int row = (int) Math.round(y + dy * step / steps);
            dots[row / 4][column / 2] |= DOTS[row % 4][column % 2];
            colors[row / 4][column / 2] = color;
        }
    }

    private String text() {
        StringBuilder out = new StringBuilder(centered(chart.title()));
        out.append(chart.yLabel().isEmpty() ? "" : chart.yLabel() + "\n");
        for (int row = 0; row < height; row++) {
            out.repeat(' ', margin - 1 - labels[row].length())
                    .append(labels[row])
                    .append(labels[row].isEmpty() ? " │" : " ┤");
            int ink = -1;
            for (int column = 0; column < width; column++) {
                if (dots[row][column] != 0 && colors[row][column] != ink) {
                    ink = colors[row][column];
                    out.append(HalfBlocks.ink(ink));
                }
                out.append(dots[row][column] == 0 ? ' ' : (char) (BLANK + dots[row][column]));
            }
            out.append(HalfBlocks.RESET).append('\n');
        }
        out.repeat(' ', margin).append('└').repeat('─', width).append('\n');
        String low = across.label(across.low());
        String high = across.label(across.high());
        out.repeat(' ', margin + 1).append(low).repeat(' ', Math.max(width - low.length() - high.length(), 1));
        out.append(high).append('\n').append(centered(chart.xLabel()));
        return out + legend();
    }

    private String centered(String text) {
        return text.isEmpty() ? "" : " ".repeat(Math.max(margin + 1 + (width - text.length()) / 2, 0)) + text + "\n";
    }

    private String legend() {
        StringJoiner legend = new StringJoiner("   ", " ".repeat(margin + 1), "\n");
        for (int position = 0; position < chart.series().size(); position++) {
            legend.add(HalfBlocks.ink(Chart.color(position)) + "──" + HalfBlocks.RESET + " "
                    + chart.series().get(position).name());
        }
        return chart.hasLegend() ? legend.toString() : "";
    }
}
