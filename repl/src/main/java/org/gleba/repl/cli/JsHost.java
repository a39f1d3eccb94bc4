package org.gleba.repl.cli;

import java.util.List;
import org.gleba.repl.session.JsReports;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.jspecify.annotations.Nullable;

/** {@code gleba js}. */
final class JsHost implements Host {
    private static final String JS = HostLanguage.JS.id;

    @Override
    public int run(
            Context.Builder builder,
            Script script,
            List<String> arguments,
            Terminal terminal,
            @Nullable ScriptProfile profile) {
        String[] words = arguments.toArray(new String[0]);
        builder.arguments(JS, words)
                .arguments(Scripts.LANGUAGE, words)
                .option("js.shell", "true")
                .option("js.performance", "true")
                .option("js.text-encoding", "true")
                .option("js.unhandled-rejections", "throw");
        Source source = script.source(
                JS, script.name().endsWith(".mjs") ? "application/javascript+module" : "application/javascript");
        try (Context context = builder.build()) {
            if (profile != null) {
                profile.watch(context);
            }
            return run(context, source, terminal);
        } catch (PolyglotException ending) {
            if (ending.isExit()) {
                return ending.getExitStatus();
            }
            throw ending;
        }
    }

    private static int run(Context context, Source source, Terminal terminal) {
        try {
            context.eval(Scripts.LANGUAGE, "install_js()");
            context.eval(source);
            // The end of an evaluation raises the kernel faults that are pending.
            context.eval(Scripts.LANGUAGE, "nil");
            return Status.SUCCESS;
        } catch (PolyglotException failure) {
            if (failure.isExit()) {
                return failure.getExitStatus();
            }
            terminal.printError(failure.isInternalError() ? Reports.of(failure, terminal) : JsReports.of(failure));
            return Status.FAILURE;
        }
    }
}
