package org.gleba.repl.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * The run from which the launcher makes the JDK's AOT cache: whatever is loaded here is quick to load afterwards. It
 * writes files into the working folder.
 */
public final class Training {
    /** A driver that hangs must not hang the launcher. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private Training() {}

    public static void main(String[] arguments) throws InterruptedException {
        Thread trainer = new Thread(null, Training::train, "gleba", Main.STACK_BYTES);
        trainer.start();
        trainer.join(PATIENCE);
        System.exit(Status.SUCCESS);
    }

    private static void train() {
        PacedOutput out = new PacedOutput(System.out, _ -> {});
        Terminal terminal =
                new Terminal(InputStream.nullInputStream(), false, out, out.before(System.err), System.getenv());
        String script = Scripts.resource("training.gleba");
        Path file = Path.of("training.gleba");
        try {
            Files.writeString(file, script);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        Cli.run(terminal, file.toString());
        // Now the kernels come from the disk cache, as they do in most runs.
        Cli.run(terminal, TestCommand.NAME, file.toString());
        Cli.run(terminal, "-e", "print(1 + nil)");
        Cli.run(terminal, DevicesCommand.NAME);
    }
}
