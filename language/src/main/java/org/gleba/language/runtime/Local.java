package org.gleba.language.runtime;

import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;

/** A name that a block or function declares. What is known of it is complete once its block has been built. */
public final class Local {
    private final String name;
    private final int slot;
    private final Kind kind;

    @CompilationFinal
    private boolean captured;

    private boolean assigned;

    public enum Kind {
        FIXED,
        VARIABLE,
        /** A parameter or a loop's variable: it can be assigned, but counts as fixed if it never is. */
        PARAMETER
    }

    public Local(String name, int slot, Kind kind) {
        this.name = name;
        this.slot = slot;
        this.kind = kind;
    }

    public String name() {
        return name;
    }

    public int slot() {
        return slot;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isFixed() {
        return kind == Kind.FIXED;
    }

    /** If so, the slot holds a {@link Cell}. */
    public boolean isCaptured() {
        return captured;
    }

    public void markCaptured() {
        captured = true;
    }

    public void markAssigned() {
        assigned = true;
    }

    boolean canChange() {
        return kind == Kind.VARIABLE || (kind == Kind.PARAMETER && assigned);
    }
}
