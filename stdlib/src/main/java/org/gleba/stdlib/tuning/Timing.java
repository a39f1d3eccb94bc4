package org.gleba.stdlib.tuning;

import java.util.Arrays;
import java.util.List;

/** The seconds of one or more runs. */
final class Timing {
    private final List<Double> times;
    private final double[] sorted;

    Timing(List<Double> times) {
        this.times = List.copyOf(times);
        sorted = times.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    }

    /** In the order of the runs. */
    List<Double> times() {
        return times;
    }

    int runs() {
        return sorted.length;
    }

    double min() {
        return sorted[0];
    }

    double max() {
        return sorted[sorted.length - 1];
    }

    double mean() {
        return Math.clamp(Arrays.stream(sorted).sum() / sorted.length, min(), max());
    }

    double median() {
        return quantile(0.5);
    }

    /** The interquartile range, which a few disturbed runs do not change. */
    double spread() {
        return quantile(0.75) - quantile(0.25);
    }

    private double quantile(double fraction) {
        double position = fraction * (sorted.length - 1);
        double below = sorted[(int) position];
        return below + (sorted[(int) Math.ceil(position)] - below) * (position - Math.floor(position));
    }
}
