package org.gleba.interop.ir.pass;

import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/** What is known at one point of a kernel: the term that each variable of the {@link CheckSlice} holds, and facts. */
final class PathState {
    private final Terms terms;
    private final Budget budget;
    private final @Nullable Term[] values;
    private final Facts facts;

    PathState(Terms terms, Budget budget, int variables) {
        this(terms, budget, new Term[variables], new Facts(budget));
    }

    private PathState(Terms terms, Budget budget, @Nullable Term[] values, Facts facts) {
        this.terms = terms;
        this.budget = budget;
        this.values = values;
        this.facts = facts;
    }

    /** Where two paths meet, of which null is one that no thread takes. Both states are used up. */
    static @Nullable PathState join(@Nullable PathState first, @Nullable PathState second) {
        if (first == null || second == null) {
            return first == null ? second : first;
        }
        first.budget.visit(first.values.length);
        for (int number = 0; number < first.values.length; number++) {
            Term a = first.values[number];
            Term b = second.values[number];
            if (a != b) {
                first.values[number] = a == null || b == null ? null : first.merge(a, second, b);
            }
        }
        first.facts.join(second.facts);
        return first;
    }

    PathState copy() {
        budget.visit(values.length);
        return new PathState(terms, budget, values.clone(), facts.copy());
    }

    /** Null if nothing is known of the variable. */
    @Nullable
    Term get(int number) {
        return number < 0 ? null : values[number];
    }

    void set(int number, @Nullable Term value) {
        if (number >= 0) {
            values[number] = value;
        }
    }

    Range range(Term term) {
        return facts.range(term, Facts.DEPTH);
    }

    /** Records the term's range, from operands down to that depth. */
    Term note(Term term, int depth) {
        facts.record(term.id(), facts.range(term, depth));
        return term;
    }

    /** This state, narrowed to where the condition has that value; null if it cannot. */
    @Nullable
    PathState assume(Term condition, Range truth) {
        return new Refinement(facts).assume(condition, truth) ? this : null;
    }

    private Term merge(Term mine, PathState other, Term theirs) {
        Range a = range(mine);
        Range b = other.range(theirs);
        Range both = a.join(b);
        if (mine.type() == Scalar.BOOL && !both.isSingle()) {
            if (b.isSingle()) {
                return terms.merge(Range.of(1 - b.low()), mine, facts.copy());
            } else if (a.isSingle()) {
                return terms.merge(Range.of(1 - a.low()), theirs, other.facts.copy());
            }
        }
        return terms.unknown(mine.type(), both);
    }
}
