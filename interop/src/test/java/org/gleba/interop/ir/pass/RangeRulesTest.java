package org.gleba.interop.ir.pass;

import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.testing.ReferenceOps;
import org.junit.jupiter.api.Test;

/** Tries the rules one operation at a time, which reaches edges that whole kernels seldom do. */
class RangeRulesTest {
    private static final int TRIALS = 500;
    private final Random random = new Random(1);

    @Test
    void whatIsInferredForwardsAndBackwardsHoldsTheTrueValues() {
        for (Scalar type : Scalar.values()) {
            for (Op op : Op.values()) {
                for (int trial = 0; !type.isFloat() && op.accepts(type) && trial < TRIALS; trial++) {
                    tryOperation(op, type);
                }
            }
        }
    }

    @Test
    void castsHoldTheTrueValues() {
        for (Scalar from : Scalar.values()) {
            for (Scalar to : Scalar.values()) {
                for (int trial = 0; !from.isFloat() && !to.isFloat() && trial < TRIALS; trial++) {
                    Terms terms = new Terms();
                    long value = sample(from);
                    Term operand = terms.unknown(from, around(from, value));
                    check(terms.cast(to, operand), to.cast(from, value), Map.of(operand, value));
                }
            }
        }
    }

    private void tryOperation(Op op, Scalar type) {
        long a = sample(type);
        long b = sample(type);
        if ((op == Op.DIV || op == Op.REM) && (b == 0 || (type.isSigned() && a == type.min() && b == -1))) {
            return;
        }
        Terms terms = new Terms();
        Term left = terms.unknown(type, around(type, a));
        Term right = terms.unknown(type, around(type, b));
        Term result = terms.apply(op.isComparison() ? Scalar.BOOL : type, op, left, op.arity() == 1 ? left : right);
        check(result, ReferenceOps.apply(op, type, a, b), Map.of(left, a, right, b));
    }

    private void check(Term result, long value, Map<Term, Long> operands) {
        Facts facts = new Facts(new Budget());
        Range wanted = around(result.type(), value);
        Supplier<String> problem = () -> result + " in " + wanted + " with " + operands;
        assertTrue(facts.range(result, 1).contains(Range.of(value)), problem);
        Facts refined = facts.assuming(result, wanted);
        assertNotNull(refined, problem);
        operands.forEach((term, actual) -> assertTrue(refined.range(term, 0).contains(Range.of(actual)), problem));
    }

    private long sample(Scalar type) {
        long[] edges = ReferenceOps.edges(type);
        return edges[random.nextInt(edges.length)];
    }

    private Range around(Scalar type, long value) {
        Range range = Range.of(value);
        for (int more = random.nextInt(3); more > 0; more--) {
            range = range.join(Range.of(sample(type)));
        }
        return range;
    }
}
