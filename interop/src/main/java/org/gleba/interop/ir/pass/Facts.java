package org.gleba.interop.ir.pass;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The ranges of terms on one path through a kernel. An empty range means that no thread takes the path. */
final class Facts {
    /** How far into a term's operands to look for what has been learnt since it was computed. */
    static final int DEPTH = 4;

    private final Budget budget;
    private @Nullable Range[] ranges;

    Facts(Budget budget) {
        this(budget, new Range[0]);
    }

    private Facts(Budget budget, @Nullable Range[] ranges) {
        this.budget = budget;
        this.ranges = ranges;
    }

    Facts copy() {
        budget.visit(ranges.length);
        return new Facts(budget, ranges.clone());
    }

    /** A copy in which the term lies in the range, or null if it cannot. */
    @Nullable
    Facts assuming(Term term, Range range) {
        Facts narrowed = copy();
        return new Refinement(narrowed).assume(term, range) ? narrowed : null;
    }

    /** Keeps only what also holds on the other path. */
    void join(Facts other) {
        budget.visit(ranges.length);
        for (int id = 0; id < ranges.length; id++) {
            Range mine = ranges[id];
            Range theirs = other.recorded(id);
            if (mine != theirs) {
                ranges[id] = mine == null || theirs == null ? null : mine.join(theirs);
            }
        }
    }

    /** Adds other facts that hold too, and says whether that is possible. */
    boolean meet(Facts other) {
        budget.visit(other.ranges.length);
        for (int id = other.ranges.length - 1; id >= 0; id--) {
            Range theirs = other.ranges[id];
            Range mine = recorded(id);
            if (theirs != null && theirs != mine) {
                Range both = mine == null ? theirs : mine.meet(theirs);
                if (both.isEmpty()) {
                    return false;
                }
                record(id, both);
            }
        }
        return true;
    }

    void record(int id, Range range) {
        if (id >= ranges.length) {
            ranges = Arrays.copyOf(ranges, id + id / 4 + 16);
        }
        ranges[id] = range;
    }

    /** Never empty: on an impossible path any answer will do. */
    Range range(Term term, int depth) {
        budget.step();
        Range recorded = recorded(term.id());
        if (recorded != null && (depth == 0 || recorded.isSingle() || term instanceof Term.Leaf)) {
            return recorded;
        }
        Range computed = compute(term, depth);
        Range both = recorded == null ? computed : recorded.meet(computed);
        return both.isEmpty() ? computed : both;
    }

    private Range compute(Term term, int depth) {
        if (term instanceof Term.Leaf leaf) {
            return leaf.range();
        } else if (depth > 0 && term instanceof Term.Apply apply) {
            Range left = range(apply.left(), depth - 1);
            Range right = apply.right() == apply.left() ? left : range(apply.right(), depth - 1);
            return RangeRules.apply(apply.op(), apply.left().type(), left, right);
        } else if (depth > 0 && term instanceof Term.Cast cast) {
            return RangeRules.cast(cast.type(), range(cast.value(), depth - 1));
        } else if (depth > 0 && term instanceof Term.Select select) {
            Range either = arm(select, Range.TRUE, depth - 1).join(arm(select, Range.FALSE, depth - 1));
            return either.isEmpty() ? Range.full(term.type()) : either;
        }
        return Range.full(term.type());
    }

    /** A {@link Refinement} asks with a depth of 1, so it never leads to another. */
    private Range arm(Term.Select select, Range truth, int depth) {
        if (!range(select.condition(), 0).contains(truth)) {
            return Range.EMPTY;
        }
        Facts there = depth > 0 ? assuming(select.condition(), truth) : this;
        return there == null ? Range.EMPTY : there.range(truth.is(1) ? select.ifTrue() : select.ifFalse(), depth);
    }

    private @Nullable Range recorded(int id) {
        return id < ranges.length ? ranges[id] : null;
    }
}
