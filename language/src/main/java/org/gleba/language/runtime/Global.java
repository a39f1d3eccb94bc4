package org.gleba.language.runtime;

import com.oracle.truffle.api.Assumption;
import com.oracle.truffle.api.utilities.CyclicAssumption;

/** A top-level name of a file. It exists from the first mention of the name, whether or not it is ever defined. */
public final class Global extends Cell {
    private final String name;
    private final CyclicAssumption definition = new CyclicAssumption("definition");
    private boolean variable;

    Global(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** Holds until the name is next defined. */
    public Assumption definition() {
        return definition.getAssumption();
    }

    /** Whether it is defined, and by {@code var}. */
    public boolean isVariable() {
        return variable;
    }

    void define(Object value, boolean asVariable) {
        set(value);
        variable = asVariable;
        definition.invalidate();
    }
}
