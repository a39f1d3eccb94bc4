package org.gleba.repl.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The help of {@code python} and {@code js}. A line that names a script is a {@link ScriptLine}. */
@Command
final class HostCommand implements Action {
    private final HostLanguage language;

    private HostCommand(HostLanguage language) {
        this.language = language;
    }

    static CommandLine of(HostLanguage language) {
        CommandLine command = new CommandLine(new HostCommand(language));
        command.getCommandSpec()
                .name(language.id)
                .usageMessage()
                .customSynopsis("gleba " + language.id + " [OPTIONS] FILE [ARGS]")
                .description("Run a " + language.product + " script, with Gleba at hand.");
        return command;
    }

    @Override
    public int run() {
        throw Refusal.usage("no script is named", "write `gleba " + language.id + " FILE [ARGS]`");
    }
}
