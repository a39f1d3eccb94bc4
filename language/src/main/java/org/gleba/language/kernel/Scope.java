package org.gleba.language.kernel;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.gleba.language.syntax.Span;
import org.jspecify.annotations.Nullable;

/** The names that a block of device code declares, and where its jumps go. */
final class Scope {
    /** The labels that {@code break} and {@code continue} leave. */
    record Loop(int exit, int next) {}

    /** The label that {@code return} leaves, and who takes the value; a kernel has none to give. */
    record Exit(int label, @Nullable Join results) {}

    private final @Nullable Scope parent;
    private final Outer.Scope outer;
    private final @Nullable Loop loop;
    private final @Nullable Exit exit;
    private final Map<String, Term> names = new HashMap<>();

    private Scope(@Nullable Scope parent, Outer.Scope outer, @Nullable Loop loop, @Nullable Exit exit) {
        this.parent = parent;
        this.outer = outer;
        this.loop = loop;
        this.exit = exit;
    }

    static Scope within(Outer.Scope outer) {
        return new Scope(null, outer, null, null);
    }

    Scope nested() {
        return new Scope(this, outer, loop, exit);
    }

    Scope inLoop(Loop innermost) {
        return new Scope(this, outer, innermost, exit);
    }

    Scope inFunction(Exit functionExit) {
        return new Scope(this, outer, null, functionExit);
    }

    /** The parser has made sure that there is one. */
    Loop loop() {
        return Objects.requireNonNull(loop);
    }

    /** The parser has made sure that there is one. */
    Exit exit() {
        return Objects.requireNonNull(exit);
    }

    Outer.Scope outer() {
        return outer;
    }

    void declare(String name, Span span, Term term) {
        if (names.put(name, term) != null && !name.equals("_")) {
            throw Errors.at(span, "'" + name + "' is already declared in this block");
        }
    }

    /** What a name stands for, if device code declared it. */
    @Nullable
    Term find(String name) {
        for (Scope scope = this; scope != null; scope = scope.parent) {
            Term term = scope.names.get(name);
            if (term != null) {
                return term;
            }
        }
        return null;
    }
}
