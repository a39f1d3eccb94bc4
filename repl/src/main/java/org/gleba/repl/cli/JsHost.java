package org.gleba.repl.cli;

import java.util.List;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;

/** {@code gleba js}. */
final class JsHost implements Host {
    @Override
    public int run(Context.Builder builder, Script script, List<String> arguments, Terminal terminal) {
        try (Context context =
                builder.arguments("js", arguments.toArray(new String[0])).build()) {
            context.eval(script.source("js"));
            return Status.SUCCESS;
        } catch (PolyglotException failure) {
            terminal.printError(String.valueOf(failure.getMessage()));
            return Status.FAILURE;
        }
    }
}
