package org.gleba.repl.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.gleba.language.values.Errors;
import org.gleba.repl.notebook.BadNotebook;
import org.gleba.repl.notebook.Format;
import org.gleba.repl.notebook.Notebook;
import org.gleba.repl.notebook.NotebookRun;
import org.gleba.repl.notebook.NotebookRunner;
import org.gleba.repl.notebook.OutputFile;
import org.gleba.repl.session.Failure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = NotebookCommand.NAME, description = "Run a notebook into a page or a Jupyter notebook.")
final class NotebookCommand implements Action {
    static final String NAME = "notebook";

    private static final Duration GLANCE = Duration.ofMillis(100);

    private final GlebaCommand root;

    @Parameters(paramLabel = "FILE", description = "A script with cells, or an .ipynb file.")
    String file = "";

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "OUT",
            description = "An .html or .ipynb file.")
    String output = "";

    @Option(names = "--watch", description = "Whenever FILE changes, run it again from the first changed cell.")
    boolean watch;

    NotebookCommand(GlebaCommand root) {
        this.root = root;
    }

    @Override
    public int run() {
        Format format = Format.of(output);
        if (format == null) {
            throw Refusal.usage(
                    "the extension of '" + output + "' names no known format", "write an .html or an .ipynb file");
        }
        Contexts.chosenDevice(root.terminal, root.device);
        Path input = Scripts.path(file);
        List<Object> seen = stamp(input);
        Script script = Scripts.file(file);
        if (watch && script.file() == null) {
            throw Refusal.usage("only an ordinary file can be watched", null);
        }
        OutputFile target = target(input);
        Notebook notebook = parse(script);
        try (NotebookRunner runner =
                new NotebookRunner(() -> Contexts.builder(root.terminal, root.options()), file, script.file())) {
            int status = publish(runner.run(notebook), format, target);
            while (watch && (seen = awaitChange(input, seen)) != null) {
                try {
                    status = publish(runner.run(parse(Scripts.file(file))), format, target);
                } catch (Refusal passing) {
                    root.terminal.printError(String.valueOf(passing.getMessage()));
                }
            }
            return status;
        }
    }

    private OutputFile target(Path input) {
        try {
            return OutputFile.at(Scripts.path(output), input);
        } catch (IOException failure) {
            throw unwritable(Status.USAGE, failure);
        }
    }

    private Refusal unwritable(int status, IOException failure) {
        return new Refusal(
                status, Failure.placeless("cannot write '" + output + "': " + Scripts.reason(failure), null));
    }

    private Notebook parse(Script script) {
        try {
            return Notebook.parse(file, script.code());
        } catch (BadNotebook bad) {
            throw new Refusal(
                    Status.FAILURE, Failure.placeless("cannot read '" + file + "': " + bad.getMessage(), null));
        }
    }

    private int publish(NotebookRun run, Format format, OutputFile target) {
        List<Failure> failures = run.failures();
        failures.forEach(failure -> root.terminal.printError(failure.report()));
        try {
            target.replace(run.as(format));
        } catch (IOException failure) {
            throw unwritable(Status.FAILURE, failure);
        }
        root.terminal.print("wrote " + output + ": ran " + Errors.count(run.evaluated(), "cell")
                + (failures.isEmpty() ? "" : ", with " + Errors.count(failures.size(), "error")));
        return failures.isEmpty() ? Status.SUCCESS : Status.FAILURE;
    }

    /** Waits until the file differs and its editor has done with it. Null if the thread is interrupted. */
    private static @Nullable List<Object> awaitChange(Path input, List<Object> seen) {
        List<Object> last = seen;
        try {
            while (true) {
                Thread.sleep(GLANCE);
                List<Object> now = stamp(input);
                if (!now.isEmpty() && !now.equals(seen) && now.equals(last)) {
                    return now;
                }
                last = now;
            }
        } catch (InterruptedException _) {
            return null;
        }
    }

    /** Empty while the file is missing, as it is for a moment when some editors save. */
    private static List<Object> stamp(Path input) {
        try {
            BasicFileAttributes facts = Files.readAttributes(input, BasicFileAttributes.class);
            return Arrays.asList(facts.lastModifiedTime(), facts.size(), facts.fileKey());
        } catch (IOException _) {
            return List.of();
        }
    }
}
