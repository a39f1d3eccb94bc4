package org.gleba.repl.cli;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.gleba.repl.shell.Repl;

/** {@code gleba} on a terminal, with no script. */
final class ReplCommand {
    /** Touches completion, a signature, indentation, an error and a command. */
    private static final String REHEARSAL =
            "fn f(x) {\r\"${x}\"\r}\rlet m = {ab: [1, 2.5]}\rm.\t\tab\rzer\t(1 + nil)\r:help\r:quit\r";

    private ReplCommand() {}

    static int run(Terminal terminal, RunOptions options) {
        Contexts.chosenDevice(terminal, options.device());
        if (options.tools().any()) {
            throw Refusal.usage("--dap and --cpusampler need a script", "write `gleba --dap FILE`");
        }
        options.profile().refuse("in the REPL, write :profile CODE");
        HostJars.bringWithinReach();
        return repl(terminal, options, terminal.in(), terminal.environment()).run(Scripts.version());
    }

    static void rehearse(Terminal terminal) throws IOException {
        InputStream keys = new ByteArrayInputStream(REHEARSAL.getBytes(StandardCharsets.UTF_8));
        repl(terminal, new RunOptions(null, false), keys, Map.of("GLEBA_HISTORY", "history"))
                .rehearse();
    }

    private static Repl repl(Terminal terminal, RunOptions options, InputStream in, Map<String, String> environment) {
        return new Repl(() -> Contexts.builder(terminal, options), in, terminal.out(), terminal.err(), environment);
    }
}
