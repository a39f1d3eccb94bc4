package org.gleba.interop.graphics.path;

import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** What a path is coloured with: colours at stops from 0 to 1, along a line or outwards from a centre. */
public final class Paint {
    public static final int MOST_COLORS = 16;

    final boolean radial;

    /** The rows of a matrix, which takes a path's point to one whose x, or whose length, is compared with the stops. */
    final float[] ramp;

    final float[] stops;
    final List<double[]> rgba;
    final float[] colors;

    private Paint(boolean radial, float[] ramp, List<double[]> rgba, float @Nullable [] stops) {
        this.radial = radial;
        this.ramp = ramp;
        this.rgba = rgba;
        this.stops = stops == null ? evenly(rgba.size()) : stops;
        this.colors = new float[4 * rgba.size()];
        for (int i = 0; i < colors.length; i++) {
            colors[i] = Outline.narrow(rgba.get(i / 4)[i % 4], "a colour's channel");
        }
    }

    public static Paint solid(double[] rgba) {
        return new Paint(false, new float[6], List.of(rgba), new float[1]);
    }

    /** {@code line} is x0, y0, x1, y1. Without stops the colours are spread evenly. */
    public static Paint linear(float[] line, List<double[]> colors, float @Nullable [] stops) {
        double dx = line[2] - line[0];
        double dy = line[3] - line[1];
        double square = dx * dx + dy * dy;
        if ((float) square == 0) {
            throw new GlebaError(ErrorKind.VALUE, "a linear gradient needs two different points");
        }
        float start = (float) ((line[0] * dx + line[1] * dy) / square);
        return gradient(
                false, new float[] {(float) (dx / square), (float) (dy / square), -start, 0, 0, 0}, colors, stops);
    }

    /** {@code circle} is x, y, radius. */
    public static Paint radial(float[] circle, List<double[]> colors, float @Nullable [] stops) {
        float scale = 1 / circle[2];
        if (scale <= 0 || Float.isInfinite(scale)) {
            throw new GlebaError(ErrorKind.VALUE, "a radial gradient needs a radius above 0");
        }
        return gradient(true, new float[] {scale, 0, -circle[0] * scale, 0, scale, -circle[1] * scale}, colors, stops);
    }

    private static Paint gradient(boolean radial, float[] ramp, List<double[]> colors, float @Nullable [] stops) {
        if (colors.size() < 2 || colors.size() > MOST_COLORS) {
            throw new GlebaError(
                    ErrorKind.VALUE, "a gradient takes 2 to " + MOST_COLORS + " colours, not " + colors.size());
        }
        if (stops != null) {
            check(stops, colors.size());
        }
        return new Paint(radial, ramp, colors, stops);
    }

    private static void check(float[] stops, int colors) {
        if (stops.length != colors) {
            throw new GlebaError(
                    ErrorKind.VALUE, "a gradient of " + colors + " colours needs as many stops, not " + stops.length);
        }
        float previous = 0;
        for (float stop : stops) {
            if (stop < previous || stop > 1) {
                throw new GlebaError(ErrorKind.VALUE, "a gradient's stops must be in order, from 0 to 1");
            }
            previous = stop;
        }
    }

    private static float[] evenly(int count) {
        float[] stops = new float[count];
        for (int i = 0; i < count; i++) {
            stops[i] = i / (count - 1f);
        }
        return stops;
    }
}
