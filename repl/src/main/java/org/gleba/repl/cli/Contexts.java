package org.gleba.repl.cli;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Makes the contexts that commands run Gleba in. */
final class Contexts {
    private static final List<String> DEVICE_KINDS = List.of("cuda", "opencl", "gl", "cpu");

    private Contexts() {}

    static Context.Builder builder(Terminal terminal, RunOptions options) {
        return withoutEngine(terminal, options).options(engineOptions(options.tools()));
    }

    /** An engine for several contexts, so that one debugger or sampler watches them all. */
    static Engine engine(Terminal terminal, Tools tools) {
        return Engine.newBuilder()
                .allowExperimentalOptions(true)
                .in(terminal.in())
                .out(terminal.out())
                .err(terminal.err())
                .options(engineOptions(tools))
                .build();
    }

    private static Map<String, String> engineOptions(Tools tools) {
        Map<String, String> options = new HashMap<>(tools.engineOptions());
        options.put("engine.WarnInterpreterOnly", "false");
        return options;
    }

    /** For a context that is given an {@link #engine}. */
    static Context.Builder withoutEngine(Terminal terminal, RunOptions options) {
        Context.Builder builder = Context.newBuilder()
                .allowAllAccess(true)
                .in(terminal.in())
                .out(terminal.out())
                .err(terminal.err());
        if (options.check()) {
            builder.option("gleba.Check", "true");
        }
        String chosen = chosenDevice(terminal, options.device());
        return chosen == null ? builder : builder.option("gleba.Device", chosen);
    }

    /** Only the spelling is checked, so that no driver loads before a script needs it. */
    static @Nullable String chosenDevice(Terminal terminal, @Nullable String option) {
        String id = option != null ? option : terminal.variable("GLEBA_DEVICE");
        if (id != null && !isDeviceId(id)) {
            throw Refusal.usage(
                    "there is no device '" + id + "'" + (option == null ? ", which GLEBA_DEVICE names" : ""),
                    "write a kind such as cpu, cuda or opencl, or an id such as cuda:1; `gleba devices` lists them");
        }
        return id;
    }

    private static boolean isDeviceId(String id) {
        int colon = id.indexOf(':');
        if (colon < 0) {
            return DEVICE_KINDS.contains(id);
        }
        for (int at = colon + 1; at < id.length(); at++) {
            if (id.charAt(at) < '0' || id.charAt(at) > '9') {
                return false;
            }
        }
        return colon + 1 < id.length() && DEVICE_KINDS.contains(id.substring(0, colon));
    }

    /** Evaluates a script. Its error comes as a {@link Refusal}, which outlives the context. */
    static Value evaluate(Context context, Source source, Terminal terminal) {
        try {
            return context.eval(source);
        } catch (RuntimeException failure) {
            throw new Refusal(Status.FAILURE, Reports.of(failure, terminal));
        }
    }
}
