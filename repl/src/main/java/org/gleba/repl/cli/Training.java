package org.gleba.repl.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * The run from which the launcher makes the JDK's AOT cache: whatever is loaded here is quick to load afterwards. It
 * writes files into the working folder. It must not touch picocli, which every start would then load from its jar.
 */
final class Training {
    /** A driver that hangs must not hang the launcher. */
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private Training() {}

    static void run(Terminal terminal) {
        Path file = Path.of("training.gleba");
        try {
            Files.writeString(file, Scripts.resource(file.toString()));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        Cli.runAsProcess(terminal, file.toString());
        // Now the kernels come from the disk cache, as they do in most runs.
        try (TestFile tests = new TestFile(terminal, Contexts.builder(terminal, new RunOptions(null, false)))) {
            for (TestFile.Case test : tests.load(file)) {
                terminal.print(test.body().get().detail());
            }
        }
        Cli.run(terminal, "-e", "print(1 + nil)");
        try {
            ReplCommand.rehearse(terminal);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
