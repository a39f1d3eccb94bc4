package org.gleba.language.kernel;

import org.gleba.interop.ir.build.Builder;
import org.gleba.language.syntax.SourceError;
import org.gleba.language.syntax.Span;

/** Bounds a kernel's size and depth once its functions are inlined, which can multiply both. */
final class Limits {
    static final int MAX_SIZE = 200_000;

    /** C compilers refuse more than 256 levels of braces, and back ends add a few of their own. */
    static final int MAX_BRANCH_DEPTH = 200;

    /** In units of a few hundred bytes of the compiler's own stack. */
    private static final int MAX_DEPTH = 1200;

    static final int CONDITION = 1;
    static final int EXPRESSION = 3;
    static final int BLOCK = 4;
    static final int CALL = 4;

    private final Builder builder;
    private int steps;
    private int depth;

    Limits(Builder builder) {
        this.builder = builder;
    }

    void enter(Span span, int units) {
        depth += units;
        if (depth > MAX_DEPTH) {
            throw tooDeep(span);
        }
        spend(span, 1);
    }

    void leave(int units) {
        depth -= units;
    }

    void spend(Span span, int work) {
        steps += work;
        if (steps > 2 * MAX_SIZE || builder.size() > MAX_SIZE) {
            throw Errors.at(
                    span,
                    "this kernel is too large",
                    "with every call inlined, a kernel has at most " + MAX_SIZE + " operations");
        }
    }

    static SourceError tooDeep(Span span) {
        return Errors.at(
                span,
                "this kernel is nested too deeply",
                "calls are inlined, so there is no recursion; they nest about 100 deep, and branches "
                        + MAX_BRANCH_DEPTH);
    }
}
