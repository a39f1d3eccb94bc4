package org.gleba.repl.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.gleba.repl.session.Language;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryFileTest {
    private static final String GREETING = "let greeting = \"grüße \\\\n\"";
    private static final String FUNCTION = "fn double(x) {\n\treturn 2 * x\n\n}";

    private final List<String> warnings = new ArrayList<>();

    @TempDir
    Path folder;

    private static byte[] sample() throws IOException {
        try (InputStream in = Objects.requireNonNull(HistoryFileTest.class.getResourceAsStream("history-1.txt"))) {
            return in.readAllBytes();
        }
    }

    @Test
    void readsTheFirstVersion() throws IOException {
        HistoryFile history = new HistoryFile(Files.write(folder.resolve("history"), sample()), warnings::add);
        assertThat(history.inputs(Language.GLEBA)).containsExactly(GREETING, FUNCTION, ":time double(4)");
        assertThat(history.inputs(Language.PYTHON)).containsExactly("print(greeting)");
        assertThat(warnings).isEmpty();
    }

    @Test
    void sessionsShareAPrivateFileInThatFormat() throws IOException {
        Path file = folder.resolve("state/gleba/history");
        HistoryFile first = new HistoryFile(file, warnings::add);
        HistoryFile second = new HistoryFile(file, warnings::add);
        first.append(Language.GLEBA, GREETING);
        first.append(Language.GLEBA, GREETING);
        first.append(Language.GLEBA, " ");
        second.append(Language.GLEBA, FUNCTION);
        first.append(Language.PYTHON, "print(greeting)");
        second.append(Language.GLEBA, ":time double(4)");
        assertThat(file).hasBinaryContent(sample());
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void leavesAnotherVersionAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("history"), "# gleba history 2\nnew");
        new HistoryFile(file, warnings::add).append(Language.GLEBA, "1");
        assertThat(file).hasContent("# gleba history 2\nnew");
        assertThat(warnings).singleElement().asString().contains("not a history that this version knows");
    }

    @Test
    void warnsOnceWhereItCannotWrite() {
        HistoryFile history = new HistoryFile(folder, warnings::add);
        history.append(Language.GLEBA, "1");
        history.append(Language.GLEBA, "2");
        assertThat(warnings).singleElement().asString().contains("cannot be written");
    }

    @Test
    void readsOnlyWholeInputsFromTheEndOfALongFile() throws IOException {
        String entry = "gleba\tfn f() {\n\t  1\n\t}\n";
        Path file = Files.writeString(folder.resolve("history"), "# gleba history 1\n" + entry.repeat(100_000));
        assertThat(new HistoryFile(file, warnings::add).inputs(Language.GLEBA))
                .hasSizeBetween(10_000, 99_999)
                .containsOnly("fn f() {\n  1\n}");
    }
}
