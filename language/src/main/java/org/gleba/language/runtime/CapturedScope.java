package org.gleba.language.runtime;

import java.util.List;
import org.gleba.language.kernel.Outer;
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

    @Override
    public @Nullable Outer lookup(String name) {
        for (int i = 0; i < cells.length; i++) {
            if (locals.get(i).name().equals(name)) {
                return Outers.ofCell(cells[i], locals.get(i).canChange());
            }
        }
        Outer global = globals.lookup(name);
        return global != null ? global : globals.context().builtins().lookup(name);
    }
}
