package org.gleba.repl.session;

import org.gleba.language.profile.Profiling;
import org.gleba.language.profile.Tally;
import org.graalvm.polyglot.Context;

/** Starts profiles from outside a context. */
public final class Profiles {
    private Profiles() {}

    /** Adds all that the context does on devices from now on to the tally. */
    public static Profiling start(Context context, Tally tally) {
        context.initialize(Language.GLEBA.id());
        context.enter();
        try {
            return Profiling.ofEverything(tally);
        } finally {
            context.leave();
        }
    }
}
