package org.gleba.repl.cli;

import java.util.List;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/** Runs a script in another language, with Gleba at hand. */
interface Host {
    /** Gives the exit status, having reported any error. The builder has the terminal's streams and Gleba's options. */
    int run(
            Context.Builder builder,
            Script script,
            List<String> arguments,
            Terminal terminal,
            @Nullable ScriptProfile profile);
}
