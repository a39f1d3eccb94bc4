package org.gleba.language;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.io.IOAccess;

/**
 * Runs snippet files. A file's cases are its paragraphs, and each has a context of its own. In the folder
 * {@code errors} they are its lines, and an error is shown on one line instead of in full.
 */
final class Snippets {
    static final Path FOLDER = Path.of(System.getProperty("gleba.root"), "language/src/test/snippets");

    private Snippets() {}

    /** Prints the output of the files that are named. */
    public static void main(String[] files) throws IOException {
        for (String file : files) {
            System.out.write(run(Path.of(file)).getBytes(StandardCharsets.UTF_8));
        }
        System.out.flush();
    }

    static List<Path> all() throws IOException {
        try (Stream<Path> files = Files.walk(FOLDER)) {
            return files.filter(file -> file.toString().endsWith(".gleba") && !file.startsWith(FOLDER.resolve("lib")))
                    .sorted()
                    .toList();
        }
    }

    static Path expected(Path snippet) {
        return snippet.resolveSibling(snippet.getFileName().toString().replace(".gleba", ".out"));
    }

    static String run(Path file) throws IOException {
        return run(file, _ -> {});
    }

    static String run(Path file, Consumer<Engine> prepare) throws IOException {
        boolean brief = file.getParent().endsWith("errors");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(bytes, true, StandardCharsets.UTF_8);
        try (Engine engine = Engine.create()) {
            prepare.accept(engine);
            for (String code : Files.readString(file).split(brief ? "\n" : "\n\n")) {
                out.print(code.lines().findFirst().orElseThrow() + "\n");
                Source source = Source.newBuilder("gleba", file.toFile())
                        .name("case.gleba")
                        .content(code)
                        .build();
                try (Context context = Context.newBuilder()
                        .engine(engine)
                        .out(out)
                        .allowIO(IOAccess.ALL)
                        .build()) {
                    out.print(evaluate(context, source, brief));
                }
            }
        }
        return bytes.toString(StandardCharsets.UTF_8);
    }

    private static String evaluate(Context context, Source source, boolean brief) {
        try {
            context.eval(source);
            return "\n";
        } catch (PolyglotException e) {
            if (e.isInternalError()) {
                throw e;
            }
            Value error = e.getGuestObject();
            return brief
                    ? "    " + error.getMember("kind") + " at "
                            + e.getSourceLocation().getStartColumn() + ": " + error.getMember("message") + "\n"
                    : error.getMember("report") + "\n\n";
        }
    }
}
