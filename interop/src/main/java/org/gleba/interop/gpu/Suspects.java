package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The launches of foreign kernels that are not yet known to have finished. If the device faults, one of them did it. */
final class Suspects {
    private static final int MOST_NAMED = 8;

    private final Set<Launches> pending = new LinkedHashSet<>();

    /** The launches of one kernel on one queue since it was last known to have finished there. */
    static final class Launches {
        private final String kernel;
        private final Queue queue;
        private long lastTick;
        private long count;

        private Launches(String kernel, Queue queue) {
            this.kernel = kernel;
            this.queue = queue;
        }

        private boolean areFinished() {
            return queue.completed >= lastTick;
        }
    }

    /** Counts the operation that was last started on the queue. The kernel passes what it was given last time. */
    Launches note(@Nullable Launches earlier, String kernel, Queue queue) {
        Launches launches = earlier;
        if (launches == null || launches.queue != queue || launches.areFinished()) {
            pending.removeIf(Launches::areFinished);
            launches = find(kernel, queue);
        }
        launches.lastTick = queue.issued;
        launches.count++;
        return launches;
    }

    private Launches find(String kernel, Queue queue) {
        for (Launches launches : pending) {
            if (launches.queue == queue && launches.kernel.equals(kernel)) {
                return launches;
            }
        }
        Launches launches = new Launches(kernel, queue);
        pending.add(launches);
        return launches;
    }

    /** Adds to each kernel's count, in the order of their first launches. */
    void countInto(Map<String, Long> counts) {
        for (Launches launches : pending) {
            if (!launches.areFinished()) {
                counts.merge(launches.kernel, launches.count, Long::sum);
            }
        }
    }

    /** Reads like "scale or add (3 launches)". */
    static String describe(Map<String, Long> counts) {
        List<String> names = new ArrayList<>();
        counts.forEach((kernel, count) -> names.add(count == 1 ? kernel : kernel + " (" + count + " launches)"));
        if (names.size() > MOST_NAMED) {
            int others = names.size() - MOST_NAMED + 1;
            names.subList(MOST_NAMED - 1, names.size()).clear();
            names.add("one of " + others + " others");
        }
        String last = names.removeLast();
        return names.isEmpty() ? last : String.join(", ", names) + " or " + last;
    }
}
