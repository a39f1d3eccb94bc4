package org.gleba.interop.ir.pass;

import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;

/** Works back from what is assumed of a term to what follows for its operands. False means a contradiction. */
final class Refinement {
    private static final int DEPTH = 48;

    private final Facts facts;
    private int depth;

    Refinement(Facts facts) {
        this.facts = facts;
    }

    boolean assume(Term term, Range wanted) {
        Range before = range(term);
        Range after = before.meet(wanted);
        if (after.isEmpty()) {
            return false;
        }
        facts.record(term.id(), after);
        if (after.contains(before) || depth == DEPTH) {
            return true;
        }
        depth++;
        boolean possible = operands(term, after);
        depth--;
        return possible;
    }

    private boolean operands(Term term, Range result) {
        if (term instanceof Term.Apply apply) {
            return apply.type() == Scalar.BOOL ? condition(apply, result.is(1)) : arithmetic(apply, result);
        } else if (term instanceof Term.Cast cast) {
            return cast(cast, result);
        } else if (term instanceof Term.Select select) {
            if (range(select.ifFalse()).meet(result).isEmpty()) {
                return assume(select.condition(), Range.TRUE) && assume(select.ifTrue(), result);
            } else if (range(select.ifTrue()).meet(result).isEmpty()) {
                return assume(select.condition(), Range.FALSE) && assume(select.ifFalse(), result);
            }
        } else if (term instanceof Term.Merge merge && merge.telling().contains(result)) {
            return facts.meet(merge.facts()) && assume(merge.value(), result);
        }
        return true;
    }

    private boolean cast(Term.Cast cast, Range result) {
        Term value = cast.value();
        if (cast.type() == Scalar.BOOL) {
            return result.is(0) ? assume(value, result) : exclude(value, Range.FALSE);
        }
        // No two values widen to the same one, and a value that both types have stays as it is.
        boolean unchanged = Range.full(cast.type()).contains(range(value))
                || (cast.type().size() >= value.type().size()
                        && Range.full(value.type()).contains(result));
        return !unchanged || assume(value, result);
    }

    private boolean condition(Term.Apply apply, boolean holds) {
        Term a = apply.left();
        Term b = apply.right();
        Range truth = holds ? Range.TRUE : Range.FALSE;
        return switch (apply.op()) {
            case NOT -> assume(a, holds ? Range.FALSE : Range.TRUE);
            case AND, OR ->
                holds == (apply.op() == Op.AND) ? assume(a, truth) && assume(b, truth) : either(a, b, truth);
            case LT -> holds ? order(a, b, 1) : order(b, a, 0);
            case LE -> holds ? order(a, b, 0) : order(b, a, 1);
            default ->
                holds == (apply.op() == Op.EQ)
                        ? assume(a, range(b)) && assume(b, range(a))
                        : exclude(a, range(b)) && exclude(b, range(a));
        };
    }

    private boolean either(Term a, Term b, Range truth) {
        Refinement first = fork();
        if (!first.assume(a, truth)) {
            return assume(b, truth);
        }
        Refinement second = fork();
        if (second.assume(b, truth)) {
            first.facts.join(second.facts);
        }
        return facts.meet(first.facts);
    }

    /** Assumes {@code a + gap <= b}. */
    private boolean order(Term a, Term b, int gap) {
        Range upper = range(b);
        boolean unsigned = a.type() == Scalar.U64;
        if (unsigned && !upper.natural()) {
            return true;
        }
        return upper.high() >= Long.MIN_VALUE + gap
                && assume(a, new Range(unsigned ? 0 : Long.MIN_VALUE, upper.high() - gap))
                && assume(b, new Range(range(a).low() + gap, Long.MAX_VALUE));
    }

    private boolean exclude(Term term, Range value) {
        Range range = range(term);
        if (range.isSingle()) {
            return !value.is(range.low());
        } else if (value.is(range.low())) {
            return assume(term, new Range(range.low() + 1, range.high()));
        }
        return !value.is(range.high()) || assume(term, new Range(range.low(), range.high() - 1));
    }

    private boolean arithmetic(Term.Apply apply, Range result) {
        Term a = apply.left();
        Term b = apply.right();
        Range left = range(a);
        Range right = range(b);
        return switch (apply.op()) {
            case ADD ->
                wraps(apply, left.plus(right)) || (assume(a, result.minus(right)) && assume(b, result.minus(left)));
            case SUB ->
                wraps(apply, left.minus(right)) || (assume(a, result.plus(right)) && assume(b, left.minus(result)));
            case MUL -> wraps(apply, left.times(right)) || (factor(a, right, result) && factor(b, left, result));
            case XOR -> sign(a, right, result) && sign(b, left, result);
            default -> true;
        };
    }

    private boolean factor(Term term, Range other, Range product) {
        long by = other.low();
        return !other.isSingle()
                || by <= 0
                || assume(term, new Range(Math.ceilDiv(product.low(), by), Math.floorDiv(product.high(), by)));
    }

    /** Floor division asks by an exclusive or whether two signs differ. */
    private boolean sign(Term term, Range other, Range result) {
        if (!other.natural() || (result.low() < 0 && result.high() >= 0)) {
            return true;
        }
        return assume(term, result.natural() ? Range.NATURAL : Range.NEGATIVE);
    }

    private static boolean wraps(Term term, Range exact) {
        return exact.contains(Range.ALL) || !Range.full(term.type()).contains(exact);
    }

    private Refinement fork() {
        Refinement fork = new Refinement(facts.copy());
        fork.depth = depth;
        return fork;
    }

    private Range range(Term term) {
        return facts.range(term, 1);
    }
}
