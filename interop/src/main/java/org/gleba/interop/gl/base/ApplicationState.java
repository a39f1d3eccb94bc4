package org.gleba.interop.gl.base;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The state of the current context that Gleba's work depends on or changes. */
final class ApplicationState {
    private final StateReader read = new StateReader();
    private final BoundObjects objects = new BoundObjects(read);
    private final FixedFunctions functions = new FixedFunctions(read);
    private final List<Runnable> undo = new ArrayList<>();
    private final BitSet notedUnits = new BitSet();

    /** Gives it the values that it has in a new context of Gleba's own, until {@link #putBack}. */
    void setAside() {
        objects.setAside(undo);
        functions.setAside(undo);
        GlErrors.take();
    }

    /** There are too many units to note them all each time. */
    void noteUnit(int unit) {
        if (!notedUnits.get(unit)) {
            notedUnits.set(unit);
            objects.noteUnit(unit, undo);
        }
    }

    void putBack() {
        undo.forEach(Runnable::run);
        undo.clear();
        notedUnits.clear();
        // An object that the application deleted while it was bound cannot be bound again.
        GlErrors.take();
    }
}
