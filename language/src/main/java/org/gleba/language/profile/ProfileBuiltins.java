package org.gleba.language.profile;

import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** {@code profile}. */
public final class ProfileBuiltins implements BuiltinPart {
    private static final String NAME = "profile";

    /** Each level times every operation again. */
    private static final int DEEPEST = 16;

    private static final String DOC = """
            Runs a function, waits for its work, and gives a table of its launches and copies by line, timed on the device.
              .rows has them as maps, .total is their seconds, .wall the seconds that passed, and .save(path) writes a trace.""";

    @Override
    public List<String> names() {
        return List.of(NAME);
    }

    @Override
    public @Nullable Object make(String name) {
        return name.equals(NAME) ? new Builtin(NAME, "fn", DOC, ProfileBuiltins::profile) : null;
    }

    private static Object profile(Arguments arguments) {
        Object function = arguments.callable(0);
        GlebaContext context = GlebaContext.current();
        if (Profiling.watchers(context).isRecording()) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "nothing runs while a graph is being recorded, so there is nothing to profile",
                    "profile the graph instead");
        }
        if (Profiling.watchers(context).observersOfThisThread() >= DEEPEST) {
            throw new GlebaError(ErrorKind.VALUE, "profiles nest at most " + DEEPEST + " deep");
        }
        Tally tally = new Tally();
        Profiling profiling = Profiling.ofThisThread(context, tally);
        try {
            Values.call(function);
        } catch (RuntimeException | Error failure) {
            profiling.abandon();
            throw failure;
        }
        profiling.finish();
        return new ProfileValue(tally);
    }
}
