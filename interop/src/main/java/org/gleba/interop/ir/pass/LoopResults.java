package org.gleba.interop.ir.pass;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;
import org.jspecify.annotations.Nullable;

/** Finds the variables that code after some loops reads, and that leaving those loops early could leave unset. */
final class LoopResults {
    private final Set<Stmt> loops;
    private final Set<Var> assigned = new HashSet<>();
    private final Set<Var> skippable = new HashSet<>();
    private final Set<Var> results = new LinkedHashSet<>();

    /** Whether the end of some loop so far is a place that none of its own exits leads to. */
    private boolean newPath;

    private LoopResults(Set<Stmt> loops) {
        this.loops = loops;
    }

    static Set<Var> of(Kernel kernel, Set<Stmt> loops) {
        LoopResults search = new LoopResults(loops);
        search.list(kernel.body(), null);
        return search.results;
    }

    private void list(List<Stmt> body, @Nullable Stmt owner) {
        for (Stmt statement : body) {
            for (Expr input : Trees.inputs(statement)) {
                Trees.forEach(input, this::read);
            }
            assigned.addAll(Trees.outputs(statement));
            for (List<Stmt> inner : Trees.bodies(statement)) {
                list(inner, statement);
            }
            if (statement instanceof Stmt.Loop loop && loops.contains(loop)) {
                Trees.forEach(loop.body(), inner -> skippable.addAll(Trees.outputs(inner)));
                newPath |= !(owner instanceof Stmt.Block block
                        && Trees.any(loop.body(), new Stmt.Leave(block.label())::equals));
            }
        }
    }

    private void read(Expr expression) {
        if (expression instanceof Var variable && (newPath ? assigned : skippable).contains(variable)) {
            results.add(variable);
        }
    }
}
