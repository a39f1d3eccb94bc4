package org.gleba.interop.gpu;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How a graph's steps pass faults from buffer to buffer, worked out once so that a replay need not follow them. */
final class FaultFlow {
    private final Allocation[] allocations;
    private final Taint[] taints;
    /** For one replay: the slots that the buffers with each bit depended on before it. */
    private final long[] incoming = new long[Long.SIZE];

    private long slots;

    /**
     * What contents depend on.
     *
     * @param slots those that the graph's own launches may fill
     * @param sources a bit for each buffer as it was before the replay; buffers that share one only make errors early
     */
    private record Taint(long slots, long sources) {
        static final Taint NONE = new Taint(0, 0);

        Taint and(Taint other) {
            return new Taint(slots | other.slots, sources | other.sources);
        }
    }

    FaultFlow(Collection<Allocation> lasting, List<Step> steps) {
        allocations = lasting.toArray(new Allocation[0]);
        Map<Allocation, Taint> known = new HashMap<>();
        for (int i = 0; i < allocations.length; i++) {
            known.put(allocations[i], new Taint(0, 1L << (i % Long.SIZE)));
        }
        for (Step step : steps) {
            slots |= step.faults();
            follow(step, known);
        }
        taints = new Taint[allocations.length];
        Arrays.setAll(taints, i -> known.get(allocations[i]));
    }

    private static void follow(Step step, Map<Allocation, Taint> known) {
        Taint taint = new Taint(step.faults(), 0);
        for (Access access : step.accesses()) {
            if (access.buffer != null) {
                taint = taint.and(known.getOrDefault(access.buffer.allocation, Taint.NONE));
            }
        }
        for (Access access : step.accesses()) {
            if (access.written && access.buffer != null && !access.buffer.allocation.isRuntimes()) {
                known.put(access.buffer.allocation, taint);
            }
        }
    }

    /** All that the graph's own launches may fill. */
    long slots() {
        return slots;
    }

    /** Marks the buffers as one replay leaves them, and gives all the slots that it depends on. */
    long spread() {
        long all = slots;
        long tainted = 0;
        for (int i = 0; i < allocations.length; i++) {
            long suspects = allocations[i].suspects;
            if (suspects != 0) {
                incoming[i % Long.SIZE] |= suspects;
                tainted |= 1L << (i % Long.SIZE);
                all |= suspects;
            }
        }
        if (all == 0) {
            return 0;
        }
        for (int i = 0; i < allocations.length; i++) {
            long suspects = taints[i].slots();
            for (long rest = taints[i].sources() & tainted; rest != 0; rest &= rest - 1) {
                suspects |= incoming[Long.numberOfTrailingZeros(rest)];
            }
            allocations[i].suspect(suspects);
        }
        Arrays.fill(incoming, 0);
        return all;
    }
}
