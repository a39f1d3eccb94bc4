package org.gleba.interop.gl.base;

import java.util.ArrayList;
import java.util.List;

/** The state of the current context that Gleba's work depends on or changes. */
final class ApplicationState {
    private final StateReader read = new StateReader();
    private final BoundObjects objects = new BoundObjects(read);
    private final FixedFunctions functions = new FixedFunctions(read);

    /** Gives it all the values that it has in a new context of Gleba's own. The result puts the old ones back. */
    Runnable setAside() {
        List<Runnable> undo = new ArrayList<>();
        objects.setAside(undo);
        functions.setAside(undo);
        GlErrors.take();
        return () -> {
            undo.forEach(Runnable::run);
            // An object that the application deleted while it was bound cannot be bound again.
            GlErrors.take();
        };
    }
}
