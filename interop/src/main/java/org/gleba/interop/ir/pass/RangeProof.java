package org.gleba.interop.ir.pass;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;

/** Finds the checks that cannot fail in one launch, so that it may run without them. */
public final class RangeProof {
    private RangeProof() {}

    /** The sites of the faults that no thread can reach. A kernel that is too much work to analyse has none. */
    public static BitSet unreachable(Kernel kernel, Geometry geometry, long[] words) {
        CheckSlice slice = new CheckSlice(kernel);
        BitSet sites = slice.sites();
        if (sites.isEmpty()) {
            return sites;
        }
        try {
            sites.andNot(new RangeAnalysis(slice, geometry).reachedSites(kernel, words));
            return sites;
        } catch (Budget.Spent _) {
            return new BitSet();
        }
    }

    /** The words that {@link #unreachable} reads. Its result holds for as long as they and the geometry are the same. */
    public static BitSet inputs(Kernel kernel) {
        return new CheckSlice(kernel).words();
    }

    /** The kernel without the checks of these sites. Its parameters stay as they are. */
    public static Kernel prune(Kernel kernel, BitSet sites) {
        return kernel.withBody(prune(kernel.body(), sites, new ArrayList<>()));
    }

    private static List<Stmt> prune(List<Stmt> body, BitSet sites, List<Stmt> kept) {
        for (Stmt statement : body) {
            if (statement instanceof Stmt.If check
                    && !check.otherwise().isEmpty()
                    && check.otherwise().getFirst() instanceof Stmt.Fault fault
                    && sites.get(fault.site())) {
                prune(check.then(), sites, kept);
            } else {
                kept.add(Trees.mapBodies(statement, inner -> prune(inner, sites, new ArrayList<>())));
            }
        }
        return kept;
    }
}
