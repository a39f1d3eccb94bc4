package org.gleba.interop.ir.pass;

import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;

/**
 * An integer or bool value of one thread. Unlike a variable it never changes, so what is learnt about it stays true, and
 * holds for every variable and expression that has the same term.
 */
sealed interface Term {
    /** Terms are numbered from 0. */
    int id();

    Scalar type();

    /** A constant, an input, or a value of which only the range is known. */
    record Leaf(int id, Scalar type, Range range) implements Term {}

    /** An operation with one operand has it twice. */
    record Apply(int id, Scalar type, Op op, Term left, Term right) implements Term {}

    record Cast(int id, Scalar type, Term value) implements Term {}

    record Select(int id, Scalar type, Term condition, Term ifTrue, Term ifFalse) implements Term {}

    /**
     * A bool where two paths meet, as in {@code a and b} when b needs statements. If it is {@code telling}, then the
     * thread came by the path on which it was {@code value} and {@code facts} held.
     */
    record Merge(int id, Range telling, Term value, Facts facts) implements Term {
        @Override
        public Scalar type() {
            return Scalar.BOOL;
        }
    }
}
