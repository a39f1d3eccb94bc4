package org.gleba.stdlib.display;

import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.StringJoiner;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Strings;
import org.gleba.stdlib.chart.Chart;
import org.gleba.stdlib.chart.Scale;
import org.gleba.stdlib.chart.Series;
import org.gleba.stdlib.chart.SvgChart;

/** A line chart. */
public record ChartDisplay(Chart chart) implements Display {
    @Override
    public String text() {
        StringJoiner text = new StringJoiner(
                "; ", chart.title().isEmpty() ? "<plot: " : "<plot " + Strings.quote(chart.title()) + ": ", ">");
        for (Series series : chart.series()) {
            DoubleSummaryStatistics values =
                    series.points().stream().mapToDouble(Series.Point::y).summaryStatistics();
            Scale scale = chart.yScale();
            text.add((series.name().isEmpty() ? "" : series.name() + ", ")
                    + Errors.count(series.count(), "point")
                    + (values.getCount() == 0
                            ? ""
                            : " from " + scale.label(values.getMin()) + " to " + scale.label(values.getMax())));
        }
        return text.toString();
    }

    @Override
    public Map<String, String> bundle() {
        return Map.of("text/plain", text(), "image/svg+xml", SvgChart.of(chart, Markup::escape));
    }
}
