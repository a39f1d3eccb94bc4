package org.gleba.language.runtime;

import java.util.ArrayList;
import java.util.List;
import org.gleba.language.kernel.Outer;
import org.gleba.language.syntax.Block;
import org.gleba.language.syntax.FreeNames;
import org.gleba.language.syntax.Parameter;
import org.jspecify.annotations.Nullable;

/** The names that a function or kernel sees around it: those it captured, then its file's, then the built-in ones. */
public final class CapturedScope implements Outer.Scope {
    private final List<Local> locals;
    private final Cell[] cells;
    private final Globals globals;

    /** There is one cell for each local. */
    public CapturedScope(List<Local> locals, Cell[] cells, Globals globals) {
        this.locals = locals;
        this.cells = cells;
        this.globals = globals;
    }

    public Cell cell(int position) {
        return cells[position];
    }

    /** What the code that was written in this scope names outside itself. */
    public List<Written.Binding> bindings(List<Parameter> parameters, Block body) {
        List<Written.Binding> bindings = new ArrayList<>();
        for (String name : new FreeNames(parameters, body).names()) {
            int position = positionOf(name);
            Object value = position < 0 ? globals.peek(name) : cells[position].get();
            if (value != null) {
                boolean variable = position < 0
                        ? globals.isAssignable(name)
                        : locals.get(position).canChange();
                bindings.add(new Written.Binding(name, value, variable));
            }
        }
        return bindings;
    }

    private int positionOf(String name) {
        for (int i = 0; i < cells.length; i++) {
            if (locals.get(i).name().equals(name)) {
                return i;
            }
        }
        return -1;
    }

    @Override
    public @Nullable Outer lookup(String name) {
        int position = positionOf(name);
        if (position >= 0) {
            return Outers.ofCell(cells[position], locals.get(position).canChange());
        }
        Outer global = globals.lookup(name);
        return global != null ? global : globals.context().builtins().lookup(name);
    }
}
