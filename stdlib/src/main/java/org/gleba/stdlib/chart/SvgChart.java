package org.gleba.stdlib.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.text.FieldPosition;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.DefaultXYDataset;

/** Has JFreeChart lay a chart out and draw it. */
public final class SvgChart {
    private static final int WIDTH = 720;
    private static final int HEIGHT = 400;
    private static final Font TITLE = new EstimatedFont(Font.BOLD, 16);
    private static final Font TEXT = new EstimatedFont(Font.PLAIN, 13);
    private static final Color INK = new Color(0x333a44);
    private static final Color GRID = new Color(0xe3e6ea);

    private SvgChart() {}

    /** {@code escape} makes text safe in XML. */
    public static String of(Chart chart, UnaryOperator<String> escape) {
        XYPlot plot = new XYPlot(
                dataset(chart),
                axis(chart.xLabel(), chart.xScale(), 0.02),
                axis("", chart.yScale(), 0.05),
                renderer(chart));
        plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
        plot.setOutlineVisible(false);
        plot.setDomainGridlinePaint(GRID);
        plot.setRangeGridlinePaint(GRID);
        plot.setDomainGridlineStroke(new BasicStroke(1));
        plot.setRangeGridlineStroke(new BasicStroke(1));
        JFreeChart layout =
                new JFreeChart(chart.title().isEmpty() ? null : chart.title(), TITLE, plot, chart.hasLegend());
        layout.setBackgroundPaint(Color.WHITE);
        layout.setPadding(new RectangleInsets(8, 4, 4, 20));
        if (!chart.yLabel().isEmpty()) {
            layout.addSubtitle(aboveAxis(chart.yLabel()));
        }
        if (chart.hasLegend()) {
            layout.getLegend().setItemFont(TEXT);
            layout.getLegend().setItemPaint(INK);
            layout.getLegend().setItemLabelPadding(new RectangleInsets(2, 4, 2, 14));
        }
        StringBuilder svg =
                new StringBuilder("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"" + WIDTH + "\" height=\"" + HEIGHT
                        + "\" viewBox=\"0 0 " + WIDTH + " " + HEIGHT + "\" font-family=\"Helvetica, Arial, sans-serif\""
                        + " text-anchor=\"middle\" stroke-linejoin=\"round\">\n");
        layout.draw(new SvgCanvas(svg, escape), new Rectangle2D.Double(0, 0, WIDTH, HEIGHT));
        return svg.append("</svg>").toString();
    }

    /** JFreeChart would turn a label beside the axis, for which it needs a real font's outlines. */
    private static TextTitle aboveAxis(String text) {
        TextTitle label = new TextTitle(text, TEXT);
        label.setPaint(INK);
        label.setHorizontalAlignment(HorizontalAlignment.LEFT);
        label.setPadding(new RectangleInsets(0, 16, 4, 0));
        return label;
    }

    /** A NaN stands before each piece of a line. The keys are positions, since names may repeat. */
    private static DefaultXYDataset dataset(Chart chart) {
        DefaultXYDataset dataset = new DefaultXYDataset();
        for (Series series : chart.series()) {
            List<Series.Point> items = new ArrayList<>();
            for (Series.Point point : series.points()) {
                if (!point.joined()) {
                    items.add(new Series.Point(point.x(), Double.NaN, false));
                }
                items.add(point);
            }
            double[] x = items.stream().mapToDouble(Series.Point::x).toArray();
            double[] y = items.stream().mapToDouble(Series.Point::y).toArray();
            dataset.addSeries(dataset.getSeriesCount(), new double[][] {x, y});
        }
        return dataset;
    }

    private static XYLineAndShapeRenderer renderer(Chart chart) {
        XYLineAndShapeRenderer renderer = new Lines();
        renderer.setDrawSeriesLineAsPath(true);
        renderer.setDrawOutlines(false);
        renderer.setLegendLine(new Line2D.Double(-9, 0, 9, 0));
        renderer.setLegendItemLabelGenerator(
                (_, position) -> chart.series().get(position).name());
        for (int position = 0; position < chart.series().size(); position++) {
            renderer.setSeriesPaint(position, new Color(Chart.color(position)));
            renderer.setSeriesStroke(position, new BasicStroke(1.8f));
            renderer.setSeriesShape(position, new Ellipse2D.Double(-3, -3, 6, 6));
        }
        return renderer;
    }

    private static NumberAxis axis(String label, Scale scale, double margin) {
        NumberAxis axis = new NumberAxis(label.isEmpty() ? null : label);
        double room = (scale.high() - scale.low()) * margin;
        axis.setRange(scale.low() - room, scale.high() + room);
        axis.setNumberFormatOverride(new Labels(scale));
        axis.setTickLabelInsets(new RectangleInsets(10, 16, 10, 8));
        axis.setLabelFont(TEXT);
        axis.setTickLabelFont(TEXT);
        axis.setLabelPaint(INK);
        axis.setTickLabelPaint(INK);
        return axis;
    }

    /** Marks the points of a short series, and those that no line reaches. */
    private static final class Lines extends XYLineAndShapeRenderer {
        private static final int MOST_MARKS = 20;

        @Override
        public boolean getItemShapeVisible(int series, int item) {
            int count = getPlot().getDataset().getItemCount(series);
            return count <= MOST_MARKS
                    || (item > 0 && isGap(series, item - 1) && (item + 1 == count || isGap(series, item + 1)));
        }

        private boolean isGap(int series, int item) {
            return Double.isNaN(getPlot().getDataset().getYValue(series, item));
        }
    }

    private static final class Labels extends NumberFormat {
        private final Scale scale;

        Labels(Scale scale) {
            this.scale = scale;
        }

        @Override
        public StringBuffer format(double value, StringBuffer text, FieldPosition position) {
            return text.append(scale.label(value));
        }

        @Override
        public StringBuffer format(long value, StringBuffer text, FieldPosition position) {
            return format((double) value, text, position);
        }

        @Override
        public Number parse(String text, ParsePosition position) {
            throw new UnsupportedOperationException("labels are only written");
        }
    }
}
