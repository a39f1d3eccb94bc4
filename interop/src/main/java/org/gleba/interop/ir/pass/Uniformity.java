package org.gleba.interop.ir.pass;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;
import org.jspecify.annotations.Nullable;

/**
 * Finds what all the threads of a block do together. Parameters, a block's own coordinates, and loads from a place
 * that all its threads share are the same in all of them; a thread's ids and atomic results are not.
 */
public final class Uniformity {
    private final Kernel kernel;
    private final Dependences graph;
    private final Set<Dependences.Node> divergent;

    Uniformity(Kernel kernel, Dependences graph) {
        this.kernel = kernel;
        this.graph = graph;
        this.divergent = Dependences.affectedBy(graph.thread);
    }

    public static Uniformity of(Kernel kernel) {
        return new Uniformity(kernel, new Dependences(kernel));
    }

    /** The site of the first meeting that only some of a block's threads may reach, if there is one. */
    public @Nullable Integer firstDivergentSite() {
        List<Integer> sites = new ArrayList<>();
        Trees.forEach(kernel.body(), statement -> {
            if (statement instanceof Stmt.Meeting meeting && !isUniform(meeting)) {
                sites.add(meeting.site());
            }
        });
        return sites.isEmpty() ? null : sites.getFirst();
    }

    /** Whether all threads or none reach this meeting, or each round of this loop. */
    boolean isUniform(Stmt statement) {
        return !divergent.contains(graph.reached(statement));
    }
}
