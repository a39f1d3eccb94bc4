package org.gleba.repl.cli;

import java.util.ArrayList;
import java.util.List;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** {@code gleba python}. */
final class PythonHost implements Host {
    private static final String LANGUAGE = "python";

    /** Gives the function {@code run} of some code, and leaves nothing in {@code __main__}. */
    private static final String LOADER =
            "lambda code: (lambda names: exec(compile(code, '<gleba>', 'exec'), names) or names['run'])({})";

    @Override
    public int run(
            Context.Builder builder,
            Script script,
            List<String> arguments,
            Terminal terminal,
            @Nullable ScriptProfile profile) {
        try (Context context = configure(builder, script, arguments, terminal).build()) {
            context.initialize(Scripts.LANGUAGE);
            if (profile != null) {
                profile.watch(context);
            }
            Value run = context.eval(LANGUAGE, LOADER).execute(Scripts.resource("run_script.py"));
            int status = run.execute(script.code(), script.name(), script.file() != null)
                    .asInt();
            if (status == Status.SUCCESS) {
                // The end of an evaluation raises the faults that kernels have left pending.
                Contexts.evaluate(context, new Script("<end>", "", null).source(), terminal);
            }
            return status;
        } catch (PolyglotException failure) {
            if (failure.isExit()) {
                return failure.getExitStatus();
            }
            throw failure;
        }
    }

    private static Context.Builder configure(
            Context.Builder builder, Script script, List<String> arguments, Terminal terminal) {
        List<String> argv = new ArrayList<>(List.of(script.name()));
        argv.addAll(arguments);
        String path = terminal.variable("PYTHONPATH");
        return builder.arguments(LANGUAGE, argv.toArray(new String[0]))
                .arguments(Scripts.LANGUAGE, arguments.toArray(new String[0]))
                .option("python.PythonPath", path == null ? "" : path)
                .option("python.ForceImportSite", "true")
                // run_script.py puts the script's folder on the path.
                .option("python.SafePathFlag", "true")
                .option(
                        "python.DontWriteBytecodeFlag",
                        String.valueOf(terminal.variable("PYTHONDONTWRITEBYTECODE") != null))
                // The terminal has the only buffer, which keeps Python's lines and Gleba's in order.
                .option("python.UnbufferedIO", "true");
    }
}
