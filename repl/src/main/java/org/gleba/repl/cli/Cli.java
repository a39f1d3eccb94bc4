package org.gleba.repl.cli;

import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/** Runs one command line and gives its exit status. Nothing is thrown. */
public final class Cli {
    private final Terminal terminal;
    private final boolean exitsAfterwards;

    private Cli(Terminal terminal, boolean exitsAfterwards) {
        this.terminal = terminal;
        this.exitsAfterwards = exitsAfterwards;
    }

    public static int run(Terminal terminal, String... words) {
        return new Cli(terminal, false).dispatch(words);
    }

    /** For a process that exits next, which frees a script's devices faster than closing them would. */
    static int runAsProcess(Terminal terminal, String... words) {
        return new Cli(terminal, true).dispatch(words);
    }

    private int dispatch(String[] words) {
        try {
            RunOptions alone = terminal.interactive() ? ScriptLine.optionsAlone(words) : null;
            if (alone != null) {
                return ReplCommand.run(terminal, alone);
            }
            ScriptLine line = ScriptLine.parse(words);
            return line != null ? runScript(line) : GlebaCommand.execute(terminal, this::runScript, words);
        } catch (Refusal refusal) {
            return report(refusal);
        } catch (RuntimeException | Error failure) {
            terminal.printError(Reports.of(failure, terminal));
            return Status.FAILURE;
        }
    }

    private int report(Refusal refusal) {
        terminal.printError(String.valueOf(refusal.getMessage()));
        return refusal.status();
    }

    private int runScript(ScriptLine line) {
        String device = Contexts.chosenDevice(terminal, line.options().device());
        Script script = line.read(terminal);
        if (!exitsAfterwards) {
            return evaluate(script, line);
        }
        HeadStart driver = HeadStart.begin(script.code(), device);
        try {
            return evaluate(script, line);
        } finally {
            driver.await();
        }
    }

    private int evaluate(Script script, ScriptLine line) {
        if (!line.options().profile().any()) {
            return evaluate(script, line, null);
        }
        ScriptProfile profile = new ScriptProfile(line.options().profile(), terminal);
        try {
            return evaluate(script, line, profile);
        } catch (Refusal refusal) {
            return report(refusal);
        } finally {
            profile.report();
        }
    }

    private int evaluate(Script script, ScriptLine line, @Nullable ScriptProfile profile) {
        if (line.language() != null) {
            return line.language()
                    .host()
                    .run(Contexts.builder(terminal, line.options()), script, line.arguments(), terminal, profile);
        }
        Context context = Contexts.builder(terminal, line.options())
                .arguments(Scripts.LANGUAGE, line.arguments().toArray(new String[0]))
                .build();
        boolean idle = false;
        try {
            ScriptScreen.attach(context, terminal);
            if (profile != null) {
                profile.watch(context);
            }
            context.eval(script.source());
            idle = true;
            return Status.SUCCESS;
        } catch (RuntimeException failure) {
            terminal.printError(Reports.of(failure, terminal));
            return Status.FAILURE;
        } finally {
            Tools tools = line.options().tools();
            if (tools.any()) {
                tools.finish(context::close);
            } else if (!(idle && exitsAfterwards)) {
                context.close();
            }
        }
    }
}
