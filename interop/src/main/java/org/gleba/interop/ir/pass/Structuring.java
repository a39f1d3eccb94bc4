package org.gleba.interop.ir.pass;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;
import org.gleba.interop.ir.build.Exprs;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites control flow for a language without {@code goto}. Afterwards each loop is alone in a block, and a leave is
 * of the innermost loop's block ({@code break}) or of the block that ends its body ({@code continue}). Any other leave
 * sets a flag, which what follows it tests. Branches that lie deep are laid side by side, since drivers nest only so far.
 */
public final class Structuring {
    private static final int MAX_NESTED_BRANCHES = 24;
    private static final int NO_LABEL = Integer.MIN_VALUE;

    private final Numbering numbers;
    private final Map<Integer, Var> flags = new HashMap<>();

    /** The innermost loop, or the kernel itself. */
    private static final class Level {
        /** The blocks that end where the loop does. */
        final Set<Integer> ending;

        final int breaks;
        final int continues;
        final Set<Integer> inner = new HashSet<>();
        /** The outer blocks that the loop is broken off for. */
        final Set<Integer> escapes = new LinkedHashSet<>();

        Level(Set<Integer> ending, int breaks, int continues) {
            this.ending = ending;
            this.breaks = breaks;
            this.continues = continues;
        }
    }

    private Structuring(Kernel kernel) {
        numbers = new Numbering(kernel);
    }

    /** The kernel's body. */
    public static List<Stmt> apply(Kernel kernel) {
        Structuring pass = new Structuring(kernel);
        Level top = new Level(Set.of(), NO_LABEL, NO_LABEL);
        return pass.shallow(pass.sequence(kernel.body(), top, Set.of(), new LinkedHashSet<>()), 0);
    }

    /** {@code ending} are the blocks that end with the statements; {@code left} gets those whose flags they may set. */
    private List<Stmt> sequence(List<Stmt> body, Level level, Set<Integer> ending, Set<Integer> left) {
        List<Stmt> result = new ArrayList<>();
        Set<Integer> pending = new LinkedHashSet<>();
        for (int next = 0; next < body.size(); ) {
            Expr staying = noneOf(pending);
            List<Stmt> run = staying == null ? result : new ArrayList<>();
            Set<Integer> set = new LinkedHashSet<>();
            while (next < body.size() && set.isEmpty()) {
                Stmt statement = body.get(next++);
                rewrite(statement, level, next == body.size() ? ending : Set.of(), set, run);
            }
            if (staying != null) {
                result.add(new Stmt.If(staying, run, List.of()));
            }
            pending.addAll(set);
        }
        left.addAll(pending);
        return result;
    }

    private @Nullable Expr noneOf(Set<Integer> labels) {
        Expr none = null;
        for (int label : labels) {
            Expr clear = Exprs.not(flag(label));
            none = none == null ? clear : Exprs.and(none, clear);
        }
        return none;
    }

    private void rewrite(Stmt statement, Level level, Set<Integer> ending, Set<Integer> left, List<Stmt> out) {
        if (statement instanceof Stmt.If branch) {
            out.add(new Stmt.If(
                    branch.condition(),
                    sequence(branch.then(), level, ending, left),
                    sequence(branch.otherwise(), level, ending, left)));
        } else if (statement instanceof Stmt.Block block) {
            block(block, level, ending, left, out);
        } else if (statement instanceof Stmt.Leave leave) {
            leave(leave.label(), level, ending, left, out);
        } else if (statement instanceof Stmt.Loop || statement instanceof Stmt.For) {
            loop(statement, level, ending, left, out);
        } else {
            out.add(statement);
        }
    }

    private void block(Stmt.Block block, Level level, Set<Integer> ending, Set<Integer> left, List<Stmt> out) {
        int label = block.label();
        level.inner.add(label);
        Set<Integer> endingHere = new HashSet<>(ending);
        endingHere.add(label);
        List<Stmt> body = sequence(block.body(), level, endingHere, left);
        left.remove(label);
        Var flag = flags.remove(label);
        if (flag != null) {
            out.add(new Stmt.Assign(flag, Exprs.FALSE));
        }
        if (label == level.continues) {
            out.add(new Stmt.Block(label, body));
        } else {
            out.addAll(body);
        }
    }

    private void leave(int label, Level level, Set<Integer> ending, Set<Integer> left, List<Stmt> out) {
        if (ending.contains(label)) {
            return;
        } else if (label == level.continues) {
            out.add(new Stmt.Leave(label));
        } else if (level.inner.contains(label)) {
            out.add(new Stmt.Assign(flag(label), Exprs.TRUE));
            left.add(label);
        } else {
            if (!level.ending.contains(label)) {
                out.add(new Stmt.Assign(flag(label), Exprs.TRUE));
                level.escapes.add(label);
            }
            out.add(new Stmt.Leave(level.breaks));
        }
    }

    private void loop(Stmt loop, Level outer, Set<Integer> ending, Set<Integer> left, List<Stmt> out) {
        List<Stmt> body = Trees.bodies(loop).getFirst();
        int continues = !body.isEmpty() && body.getLast() instanceof Stmt.Block last ? last.label() : NO_LABEL;
        Level level = new Level(ending, numbers.labels++, continues);
        List<Stmt> rewritten = sequence(body, level, Set.of(), new LinkedHashSet<>());
        out.add(new Stmt.Block(level.breaks, List.of(withBody(loop, rewritten))));
        for (int label : level.escapes) {
            if (outer.inner.contains(label) && label != outer.continues) {
                left.add(label);
            } else {
                List<Stmt> onward = new ArrayList<>();
                leave(label, outer, Set.of(), left, onward);
                out.add(new Stmt.If(flag(label), List.of(onward.getLast()), List.of()));
            }
        }
    }

    private static Stmt withBody(Stmt loop, List<Stmt> body) {
        return loop instanceof Stmt.For counted
                ? new Stmt.For(counted.counter(), counted.from(), counted.to(), counted.step(), body)
                : new Stmt.Loop(body);
    }

    private Var flag(int label) {
        Var flag = flags.get(label);
        if (flag == null) {
            flag = condition("left");
            flags.put(label, flag);
        }
        return flag;
    }

    private Var condition(String name) {
        return new Var(numbers.variables++, name, Scalar.BOOL);
    }

    private List<Stmt> shallow(List<Stmt> body, int depth) {
        List<Stmt> result = new ArrayList<>();
        for (Stmt statement : body) {
            if (statement instanceof Stmt.If branch && depth >= MAX_NESTED_BRANCHES) {
                sideBySide(branch, Exprs.TRUE, result);
            } else if (statement instanceof Stmt.If branch) {
                result.add(new Stmt.If(
                        branch.condition(), shallow(branch.then(), depth + 1), shallow(branch.otherwise(), depth + 1)));
            } else if (statement instanceof Stmt.Block block) {
                result.add(new Stmt.Block(block.label(), shallow(block.body(), depth)));
            } else if (statement instanceof Stmt.Loop || statement instanceof Stmt.For) {
                result.add(withBody(statement, shallow(Trees.bodies(statement).getFirst(), depth)));
            } else {
                result.add(statement);
            }
        }
        return result;
    }

    private void sideBySide(Stmt.If branch, Expr reached, List<Stmt> out) {
        Var taken = condition("taken");
        Var passed = condition("passed");
        out.add(new Stmt.Assign(taken, Exprs.and(reached, branch.condition())));
        out.add(new Stmt.Assign(passed, Exprs.and(reached, Exprs.not(taken))));
        guarded(branch.then(), taken, out);
        guarded(branch.otherwise(), passed, out);
    }

    private void guarded(List<Stmt> body, Var reached, List<Stmt> out) {
        for (Stmt statement : body) {
            if (statement instanceof Stmt.If branch) {
                sideBySide(branch, reached, out);
            } else {
                out.add(new Stmt.If(reached, shallow(List.of(statement), MAX_NESTED_BRANCHES), List.of()));
            }
        }
    }
}
