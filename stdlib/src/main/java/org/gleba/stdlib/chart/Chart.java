package org.gleba.stdlib.chart;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** A line chart. A text that it lacks is empty. */
public record Chart(String title, String xLabel, String yLabel, List<Series> series) {
    private static final int[] COLORS = {
        0x2a6fdb, 0xe8710a, 0x1e9e55, 0xd6333f, 0x8a5cd6, 0x0fa3b1, 0xc9479b, 0x9a7b1c, 0x6b7785
    };

    /** A series' colour, as 0xRRGGBB. */
    public static int color(int position) {
        return COLORS[position % COLORS.length];
    }

    public Scale xScale() {
        return scale(Series.Point::x);
    }

    public Scale yScale() {
        return scale(Series.Point::y);
    }

    public boolean hasLegend() {
        return series.stream().anyMatch(line -> !line.name().isEmpty());
    }

    private Scale scale(ToDoubleFunction<Series.Point> coordinate) {
        return Scale.around(series.stream()
                .flatMap(line -> line.points().stream())
                .mapToDouble(coordinate)
                .summaryStatistics());
    }
}
