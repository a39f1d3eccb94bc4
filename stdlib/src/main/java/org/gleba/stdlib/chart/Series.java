package org.gleba.stdlib.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * One line of a chart, with no more points than can be told apart.
 *
 * @param name empty if it has none
 * @param count how many points it was made of
 */
public record Series(String name, int count, List<Point> points) {
    private static final int STRETCHES = 1000;
    /** Beyond this, the length of an axis would overflow. */
    private static final double LARGEST = 1e300;

    /** A point that is not joined to the one before starts a new piece of the line. */
    public record Point(double x, double y, boolean joined) {}

    /** A point with a NaN or an infinity leaves a gap. Of a long line, each stretch keeps its ends and its extremes. */
    public static Series of(String name, double[] x, double[] y) {
        List<Point> points = new ArrayList<>();
        int stretch = y.length <= 4 * STRETCHES ? 1 : Math.ceilDiv(y.length, STRETCHES);
        boolean joined = false;
        for (int from = 0; from < y.length; from += stretch) {
            SortedSet<Integer> kept = outline(x, y, from, Math.min(from + stretch, y.length));
            for (int at : kept) {
                points.add(new Point(x[at], y[at], joined));
                joined = true;
            }
            joined = !kept.isEmpty();
        }
        return new Series(name, y.length, List.copyOf(points));
    }

    private static SortedSet<Integer> outline(double[] x, double[] y, int from, int to) {
        int first = -1;
        int last = -1;
        int left = -1;
        int right = -1;
        int lowest = -1;
        int highest = -1;
        for (int at = from; at < to; at++) {
            if (Math.abs(x[at]) <= LARGEST && Math.abs(y[at]) <= LARGEST) {
                first = first < 0 ? at : first;
                last = at;
                left = left < 0 || x[at] < x[left] ? at : left;
                right = right < 0 || x[at] > x[right] ? at : right;
                lowest = lowest < 0 || y[at] < y[lowest] ? at : lowest;
                highest = highest < 0 || y[at] > y[highest] ? at : highest;
            }
        }
        return new TreeSet<>(first < 0 ? List.of() : List.of(first, last, left, right, lowest, highest));
    }
}
