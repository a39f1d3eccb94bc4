package org.gleba.stdlib.tuning;

import java.util.function.DoubleSupplier;
import org.gleba.interop.gpu.CallTimer;
import org.gleba.language.device.Session;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Values;

/** One call of {@code bench}. */
final class Bench {
    static final String PARAMETERS = "f, *, budget = 0.25, runs = nil, warmup = nil, setup = nil";

    private static final int BUDGET = 1;
    private static final int RUNS = 2;
    private static final int WARMUP = 3;
    private static final int SETUP = 4;
    private static final double DEFAULT_BUDGET = 0.25;
    private static final int WARM_UP_SHARE = 5;
    private static final int MOST_RUNS = 1_000_000;

    private Bench() {}

    static Object run(Arguments arguments) {
        Object function = arguments.callable(0);
        double budget = Repeats.budget(arguments, BUDGET, DEFAULT_BUDGET);
        Repeats timed = arguments.has(RUNS) ? exactly(arguments, RUNS, 1) : Repeats.within(budget);
        Repeats warmUp = arguments.has(WARMUP) ? exactly(arguments, WARMUP, 0) : Repeats.warmUp(budget / WARM_UP_SHARE);
        Object setup = arguments.has(SETUP) ? arguments.callable(SETUP) : null;
        try (CallTimer timer = new CallTimer(Session.current().devices())) {
            DoubleSupplier once = () -> {
                if (setup != null) {
                    Lease.drop(Values.call(setup));
                }
                return timer.time(() -> Lease.drop(Values.call(function)));
            };
            warmUp.take(once);
            return new TimingValue(new Timing(timed.take(once)));
        }
    }

    private static Repeats exactly(Arguments arguments, int position, int least) {
        long count = arguments.integer(position);
        if (count < least || count > MOST_RUNS) {
            throw arguments.wrongValue(position, "must be from " + least + " to " + MOST_RUNS);
        }
        return new Repeats((int) count, (int) count, 0);
    }
}
