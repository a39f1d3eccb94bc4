package org.gleba.stdlib.tuning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * How one configuration fared.
 *
 * @param seconds the median of its runs, if it has any
 * @param errorKind empty if it worked, as is {@code reason}
 */
record Trial(double seconds, int runs, String errorKind, String reason) {
    private static final int LONGEST_REASON = 500;

    static Trial timed(Timing timing) {
        return new Trial(timing.median(), timing.runs(), "", "");
    }

    /** Of a compiler's log it keeps the first line. */
    static Trial failed(String errorKind, String message) {
        String line = message.lines().findFirst().orElse("");
        return new Trial(0, 0, errorKind, line.length() > LONGEST_REASON ? line.substring(0, LONGEST_REASON) : line);
    }

    boolean worked() {
        return runs > 0;
    }

    /** The positions of those that worked, the fastest first. */
    static List<Integer> ranking(List<Trial> trials) {
        List<Integer> ranking = new ArrayList<>();
        for (int position = 0; position < trials.size(); position++) {
            if (trials.get(position).worked()) {
                ranking.add(position);
            }
        }
        ranking.sort(Comparator.comparingDouble(position -> trials.get(position).seconds()));
        return ranking;
    }
}
