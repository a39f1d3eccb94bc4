package org.gleba.stdlib.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.GraphicsConfiguration;
import java.awt.Image;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.awt.geom.Point2D;
import java.awt.image.ImageObserver;
import java.awt.image.RenderedImage;
import java.awt.image.renderable.RenderableImage;
import java.util.function.UnaryOperator;
import org.apache.xmlgraphics.java2d.AbstractGraphics2D;
import org.apache.xmlgraphics.java2d.GraphicContext;

/** Writes shapes and text in plain colours as SVG elements, which is all that a line chart draws. */
final class SvgCanvas extends AbstractGraphics2D {
    private static final double FLATNESS = 0.1;

    private final StringBuilder svg;
    private final UnaryOperator<String> escape;

    SvgCanvas(StringBuilder svg, UnaryOperator<String> escape) {
        super(false);
        this.gc = new GraphicContext();
        this.svg = svg;
        this.escape = escape;
    }

    @Override
    public Graphics create() {
        SvgCanvas copy = new SvgCanvas(svg, escape);
        copy.gc = (GraphicContext) gc.clone();
        return copy;
    }

    @Override
    public void draw(Shape shape) {
        double width = ((BasicStroke) getStroke()).getLineWidth();
        path(shape, "fill=\"none\" stroke=\"" + ink() + "\" stroke-width=\"" + number(width) + "\"");
    }

    @Override
    public void fill(Shape shape) {
        path(shape, "fill=\"" + ink() + "\"");
    }

    private void path(Shape shape, String attributes) {
        svg.append("<path ").append(attributes).append(" d=\"");
        double[] point = new double[6];
        for (PathIterator steps = shape.getPathIterator(getTransform(), FLATNESS); !steps.isDone(); steps.next()) {
            int step = steps.currentSegment(point);
            if (step == PathIterator.SEG_CLOSE) {
                svg.append('Z');
            } else {
                svg.append(step == PathIterator.SEG_MOVETO ? 'M' : 'L')
                        .append(number(point[0]) + " " + number(point[1]));
            }
        }
        svg.append("\"/>\n");
    }

    /** Text is placed by its middle, which halves the effect of a wrong estimate of its width. */
    @Override
    public void drawString(String text, float x, float y) {
        EstimatedFont font = (EstimatedFont) getFont();
        Point2D middle = getTransform().transform(new Point2D.Double(x + font.width(text) / 2, y), null);
        svg.append("<text x=\"" + number(middle.getX()) + "\" y=\"" + number(middle.getY()))
                .append("\" fill=\"" + ink() + "\" font-size=\"" + font.getSize() + "\"")
                .append(font.isBold() ? " font-weight=\"600\">" : ">")
                .append(escape.apply(text))
                .append("</text>\n");
    }

    private String ink() {
        return "#"
                + Integer.toHexString(((Color) getPaint()).getRGB() | 0xff000000)
                        .substring(2);
    }

    private static String number(double value) {
        return Double.toString(Math.round(value * 10) / 10.0);
    }

    @Override
    public FontMetrics getFontMetrics(Font font) {
        return ((EstimatedFont) font).metrics();
    }

    @Override
    public void dispose() {
        // It holds nothing but memory.
    }

    @Override
    public GraphicsConfiguration getDeviceConfiguration() {
        throw noPixels();
    }

    @Override
    public boolean drawImage(Image image, int x, int y, ImageObserver observer) {
        throw noPixels();
    }

    @Override
    public boolean drawImage(Image image, int x, int y, int width, int height, ImageObserver observer) {
        throw noPixels();
    }

    @Override
    public void drawRenderedImage(RenderedImage image, AffineTransform transform) {
        throw noPixels();
    }

    @Override
    public void drawRenderableImage(RenderableImage image, AffineTransform transform) {
        throw noPixels();
    }

    @Override
    public void copyArea(int x, int y, int width, int height, int dx, int dy) {
        throw noPixels();
    }

    @Override
    public void setXORMode(Color color) {
        throw noPixels();
    }

    private static UnsupportedOperationException noPixels() {
        return new UnsupportedOperationException("a chart has no pixels");
    }
}
