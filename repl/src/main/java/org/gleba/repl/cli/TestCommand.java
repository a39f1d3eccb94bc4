package org.gleba.repl.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.gleba.repl.cli.TestFile.Case;
import org.gleba.repl.cli.TestFile.Outcome;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = TestCommand.NAME, description = "Run the test blocks of files and folders.")
final class TestCommand implements Action {
    static final String NAME = "test";

    private final GlebaCommand root;
    private int passed;
    private int failed;
    private int skipped;

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A script, or a folder to search for .gleba files.")
    List<String> paths = new ArrayList<>();

    TestCommand(GlebaCommand root) {
        this.root = root;
    }

    @Override
    public int run() {
        List<Path> files = files();
        RunOptions options = root.options();
        ScriptProfile profile = options.profile().any() ? new ScriptProfile(options.profile(), root.terminal) : null;
        Engine engine = Contexts.engine(root.terminal, options.tools());
        try {
            for (Path file : files) {
                runFile(file, Contexts.withoutEngine(root.terminal, options).engine(engine), profile);
            }
        } finally {
            options.tools().finish(engine::close);
        }
        if (profile != null) {
            profile.report();
        }
        boolean none = passed + failed + skipped == 0;
        if (none) {
            root.terminal.printError(Reports.placeless("no tests were found", "a test is written test \"name\" { }"));
        }
        root.terminal.print(passed + " passed, " + failed + " failed, " + skipped + " skipped");
        return none || failed > 0 ? Status.FAILURE : Status.SUCCESS;
    }

    private void runFile(Path file, Context.Builder context, @Nullable ScriptProfile profile) {
        try (TestFile tests = new TestFile(root.terminal, context)) {
            if (profile != null) {
                profile.watch(tests.context());
            }
            for (Case test : tests.load(file)) {
                record(file + ": " + test.name(), test.body().get());
            }
        }
    }

    private void record(String title, Outcome outcome) {
        switch (outcome.verdict()) {
            case PASSED -> {
                passed++;
                root.terminal.print("ok    " + title);
            }
            case SKIPPED -> {
                skipped++;
                root.terminal.print("skip  " + title + " (" + outcome.detail() + ")");
            }
            case FAILED -> {
                failed++;
                root.terminal.print("FAIL  " + title);
                root.terminal.printError(outcome.detail());
            }
        }
    }

    /** Each file once, however often it is named. */
    private List<Path> files() {
        Map<Path, Path> files = new LinkedHashMap<>();
        for (String name : paths) {
            try {
                for (Path file : scriptsAt(Scripts.path(name))) {
                    files.putIfAbsent(file.toAbsolutePath().normalize(), file);
                }
            } catch (IOException failure) {
                throw Scripts.unreadable(name, failure);
            } catch (UncheckedIOException failure) {
                throw Scripts.unreadable(name, Objects.requireNonNull(failure.getCause()));
            }
        }
        return List.copyOf(files.values());
    }

    private static List<Path> scriptsAt(Path path) throws IOException {
        if (!Files.exists(path)) {
            throw new NoSuchFileException(path.toString());
        }
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        List<Path> scripts = new ArrayList<>();
        try (Stream<Path> children = Files.list(path)) {
            for (Path child : children.sorted().toList()) {
                if (isSearched(child)) {
                    scripts.addAll(scriptsAt(child));
                }
            }
        }
        return scripts;
    }

    /** Links to folders are left out, since they may run in a circle. */
    private static boolean isSearched(Path child) {
        String name = child.getFileName().toString();
        if (name.startsWith(".")) {
            return false;
        }
        return Files.isDirectory(child)
                ? !Files.isSymbolicLink(child)
                : name.endsWith(".gleba") && Files.isRegularFile(child);
    }
}
