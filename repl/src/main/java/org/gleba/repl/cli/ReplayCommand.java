package org.gleba.repl.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import org.gleba.interop.error.GlebaError;
import org.gleba.stdlib.capture.Replay;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = ReplayCommand.NAME,
        description = "Run the launches that capture() saved, and compare their outputs.",
        sortOptions = false)
final class ReplayCommand implements Action {
    static final String NAME = "replay";

    private final GlebaCommand root;

    @Parameters(paramLabel = "FILE", description = "A capture. Its kernels are code: replay only what you trust.")
    String file = "";

    @Option(
            names = "--kernel",
            paramLabel = "PATH",
            description = "Run an edited source in the place of the captured one: a file, or an extracted folder.")
    @Nullable
    String kernel;

    @Option(names = "--extract", paramLabel = "DIR", description = "Write the sources into DIR, and run nothing.")
    @Nullable
    String folder;

    @Option(names = "--rtol", paramLabel = "X", description = "The relative tolerance for floats; 1e-5 by default.")
    double rtol = 1e-5;

    @Option(names = "--atol", paramLabel = "X", description = "The absolute tolerance for floats; 1e-8 by default.")
    double atol = 1e-8;

    ReplayCommand(GlebaCommand root) {
        this.root = root;
    }

    @Override
    public int run() {
        if (!(rtol >= 0 && atol >= 0 && Double.isFinite(rtol + atol))) {
            throw Refusal.usage("a tolerance is a finite number that is not negative", null);
        } else if (kernel != null && folder != null) {
            throw Refusal.usage("--extract runs nothing, so it takes no --kernel", null);
        }
        Path capture = existing(file);
        if (!Files.isRegularFile(capture)) {
            throw Refusal.usage("'" + file + "' is not a plain file, as a capture is", null);
        }
        Terminal terminal = root.terminal;
        Replay.Settings settings = new Replay.Settings(
                Contexts.chosenDevice(terminal, root.device) != null,
                kernel == null ? null : existing(kernel),
                rtol,
                atol);
        try (Context context = Contexts.builder(terminal, root.options()).build()) {
            context.initialize(Scripts.LANGUAGE);
            context.enter();
            try {
                return run(capture, settings, terminal);
            } catch (GlebaError | StackOverflowError | OutOfMemoryError failure) {
                throw new Refusal(Status.FAILURE, Replay.report(failure));
            } finally {
                context.leave();
            }
        }
    }

    private int run(Path capture, Replay.Settings settings, Terminal terminal) {
        if (folder != null) {
            Replay.extract(capture, Scripts.path(folder)).forEach(path -> terminal.print(path.toString()));
            return Status.SUCCESS;
        }
        return Replay.run(capture, settings, terminal::print, terminal::printError) ? Status.SUCCESS : Status.FAILURE;
    }

    private static Path existing(String name) {
        Path path = Scripts.path(name);
        if (!Files.exists(path)) {
            throw Refusal.usage("cannot read '" + name + "': there is no such file", null);
        }
        return path;
    }
}
