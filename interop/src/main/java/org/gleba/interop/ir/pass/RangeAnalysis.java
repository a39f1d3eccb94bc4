package org.gleba.interop.ir.pass;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;
import org.jspecify.annotations.Nullable;

/** Follows all of a launch's threads through a kernel at once. A null state is a point that none of them reaches. */
final class RangeAnalysis {
    private final Budget budget = new Budget();
    private final Terms terms = new Terms();
    private final CheckSlice slice;
    private final TermReader reader;
    private Outcome outcome = new Outcome();

    RangeAnalysis(CheckSlice slice, Geometry geometry) {
        this.slice = slice;
        this.reader = new TermReader(terms, slice, geometry);
    }

    BitSet reachedSites(Kernel kernel, long[] words) {
        PathState state = new PathState(terms, budget, slice.size());
        for (Map.Entry<Integer, Var> parameter : slice.parameters().entrySet()) {
            Scalar type = parameter.getValue().type();
            state.set(slice.number(parameter.getValue()), terms.constant(type, type.wrap(words[parameter.getKey()])));
        }
        run(kernel.body(), state);
        return outcome.sites;
    }

    private @Nullable PathState run(List<Stmt> body, @Nullable PathState entry) {
        PathState state = entry;
        for (Stmt statement : body) {
            if (state == null) {
                break;
            }
            budget.step();
            state = run(statement, state);
        }
        return state;
    }

    private @Nullable PathState run(Stmt statement, PathState state) {
        if (statement instanceof Stmt.Assign assign) {
            int number = slice.number(assign.target());
            if (number >= 0) {
                state.set(number, reader.read(assign.value(), state));
            }
        } else if (statement instanceof Stmt.If branch) {
            return branch(branch, state);
        } else if (statement instanceof Stmt.Block block) {
            PathState end = run(block.body(), state);
            return PathState.join(end, outcome.leaves.remove(block.label()));
        } else if (statement instanceof Stmt.Leave leave) {
            outcome.leave(leave.label(), state);
            return null;
        } else if (statement instanceof Stmt.Loop loop) {
            // A thread that has faulted may be made to leave at the start of any round.
            return repeat(loop.body(), state, null, Range.ALL);
        } else if (statement instanceof Stmt.For loop) {
            return count(loop, state);
        } else if (statement instanceof Stmt.Fault fault) {
            outcome.sites.set(fault.site());
        } else {
            for (Var output : Trees.outputs(statement)) {
                forget(output, Range.full(output.type()), state);
            }
        }
        return state;
    }

    private @Nullable PathState branch(Stmt.If branch, PathState state) {
        Term condition = reader.read(branch.condition(), state);
        Range truth = state.range(condition);
        if (truth.isSingle()) {
            return run(truth.is(1) ? branch.then() : branch.otherwise(), state);
        }
        PathState then = run(branch.then(), state.copy().assume(condition, Range.TRUE));
        return PathState.join(then, run(branch.otherwise(), state.assume(condition, Range.FALSE)));
    }

    private PathState count(Stmt.For loop, PathState state) {
        Range from = state.range(reader.read(loop.from(), state));
        Range to = state.range(reader.read(loop.to(), state));
        Range step = state.range(reader.read(loop.step(), state));
        PathState after = state;
        if (from.low() < to.high()) {
            long last = to.high() - 1;
            if (from.isSingle() && step.isSingle() && step.low() > 0) {
                last -= Long.remainderUnsigned(last - from.low(), step.low());
            }
            after = repeat(loop.body(), state, loop.counter(), new Range(from.low(), last));
        }
        after.set(slice.number(loop.counter()), null);
        return after;
    }

    /**
     * Widens the ranges of what a loop assigns until they hold in every round, and then narrows them once.
     *
     * @return the state at the start of any round
     */
    private PathState repeat(List<Stmt> body, PathState entry, @Nullable Var counter, Range counts) {
        Map<Integer, Var> assigned = new HashMap<>();
        findAssigned(body, entry, assigned);
        List<Var> carried = new ArrayList<>(assigned.values());
        Range[] initial = ranges(carried, entry);
        Range[] assumed = initial.clone();
        Outcome outer = outcome;
        boolean narrowed = false;
        while (true) {
            PathState head = entry.copy();
            for (int i = 0; i < assumed.length; i++) {
                forget(carried.get(i), assumed[i], head);
            }
            PathState round = head.copy();
            if (counter != null) {
                forget(counter, counts, round);
            }
            outcome = new Outcome();
            Range[] reached = ranges(carried, run(body, round));
            for (int i = 0; i < reached.length; i++) {
                reached[i] = reached[i].join(initial[i]);
            }
            if (narrowed || (covers(assumed, reached) && covers(reached, assumed))) {
                outer.add(outcome);
                outcome = outer;
                return head;
            }
            narrowed = covers(assumed, reached);
            for (int i = 0; i < assumed.length; i++) {
                assumed[i] = narrowed
                        ? reached[i]
                        : assumed[i].widen(reached[i], carried.get(i).type());
            }
        }
    }

    private void findAssigned(List<Stmt> body, PathState entry, Map<Integer, Var> found) {
        for (Stmt statement : body) {
            budget.step();
            for (Var output : Trees.outputs(statement)) {
                if (entry.get(slice.number(output)) != null) {
                    found.put(output.id(), output);
                }
            }
            for (List<Stmt> inner : Trees.bodies(statement)) {
                findAssigned(inner, entry, found);
            }
        }
    }

    private Range[] ranges(List<Var> variables, @Nullable PathState state) {
        Range[] ranges = new Range[variables.size()];
        for (int i = 0; i < ranges.length; i++) {
            ranges[i] = state == null ? Range.EMPTY : state.range(reader.read(variables.get(i), state));
        }
        return ranges;
    }

    private static boolean covers(Range[] wide, Range[] narrow) {
        for (int i = 0; i < wide.length; i++) {
            if (!wide[i].contains(narrow[i])) {
                return false;
            }
        }
        return true;
    }

    private void forget(Var variable, Range range, PathState state) {
        int number = slice.number(variable);
        if (number >= 0) {
            state.set(number, terms.unknown(variable.type(), range));
        }
    }

    /** Where threads got to. Of a loop's passes only the last counts. */
    private static final class Outcome {
        final BitSet sites = new BitSet();
        final Map<Integer, PathState> leaves = new HashMap<>();

        void leave(int label, PathState state) {
            leaves.put(label, Objects.requireNonNull(PathState.join(state, leaves.get(label))));
        }

        void add(Outcome inner) {
            sites.or(inner.sites);
            for (Map.Entry<Integer, PathState> leave : inner.leaves.entrySet()) {
                leave(leave.getKey(), leave.getValue());
            }
        }
    }
}
