package org.gleba.stdlib.tuning;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Steps;

/** How often to measure: {@code least} times, and then until the budget of seconds is spent or there are {@code most}. */
record Repeats(int least, int most, double budget) {
    /** A median of fewer would not survive one disturbed run. */
    private static final int FEWEST = 3;

    private static final int ENOUGH = 10_000;

    static Repeats within(double budget) {
        return new Repeats(FEWEST, ENOUGH, budget);
    }

    static Repeats warmUp(double budget) {
        return new Repeats(1, ENOUGH, budget);
    }

    static double budget(Arguments arguments, int position, double otherwise) {
        double seconds = arguments.real(position, otherwise);
        if (!Double.isFinite(seconds) || seconds < 0) {
            throw arguments.wrongValue(position, "must be a number of seconds, 0 or more");
        }
        return seconds;
    }

    List<Double> take(DoubleSupplier once) {
        List<Double> times = new ArrayList<>();
        long start = System.nanoTime();
        while (times.size() < least || (times.size() < most && (System.nanoTime() - start) / 1e9 < budget)) {
            Steps.take(times.size());
            times.add(once.getAsDouble());
        }
        return times;
    }
}
