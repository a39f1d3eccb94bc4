package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Which of a graph's steps must follow which. An edge that others imply is left out, where that is quick to see. */
final class Edges {
    /** How many chains a step remembers its ancestors in, which keeps the work linear. */
    private static final int REMEMBERED = 16;

    /** The steps are split into chains, in which each follows the one before. A chain is named by its first. */
    private final int[] chainOf;

    private final boolean[] continued;
    /** For each step, the latest of each chain that has finished when it has. */
    private final int[][] reach;

    private Edges(int count) {
        chainOf = new int[count];
        continued = new boolean[count];
        reach = new int[count][];
    }

    /** For each step, the places of those that it waits for, the latest first. */
    static List<List<Integer>> of(List<Step> steps) {
        Dependencies<Integer> dependencies = new Dependencies<>();
        Edges edges = new Edges(steps.size());
        List<List<Integer>> all = new ArrayList<>(steps.size());
        for (Step step : steps) {
            int place = all.size();
            all.add(edges.add(place, dependencies.add(place, step.accesses())));
        }
        return all;
    }

    private List<Integer> add(int step, Set<Integer> conflicts) {
        Map<Integer, Integer> latestByChain = new HashMap<>();
        List<Integer> needed = new ArrayList<>();
        chainOf[step] = step;
        for (int earlier : new TreeSet<>(conflicts).descendingSet()) {
            if (latestByChain.getOrDefault(chainOf[earlier], -1) >= earlier) {
                continue;
            }
            needed.add(earlier);
            for (int ancestor : reach[earlier]) {
                latestByChain.merge(chainOf[ancestor], ancestor, Math::max);
            }
            if (chainOf[step] == step && !continued[earlier]) {
                continued[earlier] = true;
                chainOf[step] = chainOf[earlier];
            }
        }
        latestByChain.put(chainOf[step], step);
        reach[step] = latestByChain.values().stream()
                .sorted(Comparator.reverseOrder())
                .limit(REMEMBERED)
                .mapToInt(Integer::intValue)
                .toArray();
        return needed;
    }
}
