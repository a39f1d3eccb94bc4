package org.gleba.stdlib.tuning;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.DoubleSupplier;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Printer;
import org.gleba.language.values.TextTable;

/** Tries every configuration, and spends the time on those that may win. */
final class Search {
    /** One whose best run takes this many times the leader's usual time is dropped. */
    private static final double HOPELESS = 2;

    private static final int GLANCE_SHARE = 5;
    private static final int GLANCE_RUNS = 100;
    private static final int FINALISTS = 8;
    private static final int MOST_REASONS = 10;

    private final Request request;
    private final Runner runner;
    private final List<Trial> trials = new ArrayList<>();
    private double best = Double.POSITIVE_INFINITY;

    Search(Request request, Runner runner) {
        this.request = request;
        this.runner = runner;
    }

    /** At least one of the trials has worked. */
    List<Trial> run() {
        try (StatusLine status = new StatusLine()) {
            for (int position = 0; position < request.space().size(); position++) {
                status.show(progress(position));
                trials.add(tryOut(position));
            }
            runFinal();
        }
        if (trials.stream().noneMatch(Trial::worked)) {
            runner.restore();
            throw noneWorks();
        }
        return trials;
    }

    private String progress(int position) {
        return "tuning " + (position + 1) + " of " + request.space().size()
                + (Double.isFinite(best) ? ", the fastest so far takes " + TextTable.seconds(best) : "");
    }

    private Trial tryOut(int position) {
        return runner.attempt(() -> {
            runner.verify(position);
            return measure(position);
        });
    }

    private Trial measure(int position) {
        DoubleSupplier once = () -> runner.time(position);
        List<Double> times = new Repeats(2, GLANCE_RUNS, request.budget() / GLANCE_SHARE).take(once);
        if (Collections.min(times) <= HOPELESS * best) {
            times.addAll(Repeats.within(request.budget()).take(once));
        }
        Timing timing = new Timing(times);
        best = Math.min(best, timing.median());
        return Trial.timed(timing);
    }

    /**
     * Clocks rise during a search, and the JVM compiles the host's code and that of {@code cpu}. So the leaders get a
     * second chance, if they are close or it costs little.
     */
    private void runFinal() {
        List<Integer> finalists = Trial.ranking(trials).stream()
                .limit(FINALISTS)
                .filter(position -> trials.get(position).seconds() <= Math.max(HOPELESS * best, request.budget()))
                .toList();
        for (int position : finalists.size() > 1 ? finalists : List.<Integer>of()) {
            Trial again = runner.attempt(() -> measure(position));
            if (!again.worked() || again.seconds() < trials.get(position).seconds()) {
                trials.set(position, again);
            }
        }
    }

    /** Of the kind that every failure has, or else a value error. */
    private GlebaError noneWorks() {
        Map<String, List<Integer>> byReason = new LinkedHashMap<>();
        for (int position = 0; position < trials.size(); position++) {
            byReason.computeIfAbsent(trials.get(position).reason(), _ -> new ArrayList<>())
                    .add(position);
        }
        StringJoiner reasons = new StringJoiner("\n");
        byReason.entrySet().stream().limit(MOST_REASONS).forEach(group -> {
            int others = group.getValue().size() - 1;
            reasons.add(
                    Printer.brief(request.space().configuration(group.getValue().getFirst()))
                            + (others > 0 ? " and " + others + " more" : "") + ": " + group.getKey());
        });
        if (byReason.size() > MOST_REASONS) {
            reasons.add("and " + Errors.count(byReason.size() - MOST_REASONS, "other reason"));
        }
        ErrorKind kind = ErrorKind.VALUE;
        for (ErrorKind candidate : ErrorKind.values()) {
            if (trials.stream().allMatch(trial -> trial.errorKind().equals(candidate.label()))) {
                kind = candidate;
            }
        }
        return new GlebaError(kind, "no configuration works", reasons.toString());
    }
}
