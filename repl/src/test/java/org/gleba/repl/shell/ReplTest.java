package org.gleba.repl.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.gleba.repl.cli.Cli;
import org.gleba.repl.cli.Terminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands, as on a dumb terminal. */
class ReplTest {
    @TempDir
    Path folder;

    private static String screen(String... lines) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        InputStream in = new ByteArrayInputStream((String.join("\n", lines) + "\n").getBytes(StandardCharsets.UTF_8));
        assertThat(Cli.run(new Terminal(in, true, out, out, Map.of("TERM", "dumb")), "--device", "cpu"))
                .isZero();
        return out.toString(StandardCharsets.UTF_8);
    }

    @Test
    void profilesAnInputAlsoWhenItFails() {
        String screen = screen(
                "kernel put(b) { b[0] = 7 }",
                ":profile for i in range(3) {",
                "put(empty(1), threads: 1)",
                "}",
                ":profile put(empty(1), threads: 1); throw \"no\"",
                ":profile",
                ":help");
        assertThat(screen)
                .containsPattern("\nput +kernel +<input 2>:2 +3 ")
                .containsPattern("\nput +kernel +<input 3>:1 +1 ")
                .containsSubsequence("error: no", "write :profile CODE", ":profile CODE  ");
    }

    @Test
    void promptsAndPrintsWithoutEscapes() {
        assertThat(screen(
                        "fn f(x) {",
                        "return x + 1",
                        "}",
                        "f(1)",
                        "_ * 10",
                        "nil",
                        "zeros(2)",
                        ":quit",
                        "print(\"late\")"))
                .contains("gleba>    ...    ... gleba> 2\ngleba> 20\ngleba> gleba> <buffer f32[2] on cpu:0>\n")
                .doesNotContain("\033", "late");
    }

    @Test
    void showsTheDeviceItsMemoryAndAKernelsCode() {
        assertThat(screen(
                        "let b = zeros(512)",
                        "kernel put(b) { b[0] = 7 }",
                        ":emit put",
                        ":time put(b, threads: 1)",
                        ":emit put",
                        ":emit put opencl",
                        ":mem",
                        ":device cpu",
                        ":reset",
                        "b"))
                .containsSubsequence(
                        "has no code yet",
                        "time: ",
                        "__global__",
                        "__kernel",
                        "cpu:0: 2.0 KiB in use",
                        "b     2.0 KiB",
                        "cpu:0  ",
                        "'b' is not defined");
    }

    @Test
    void refusesWrongCommandsAndGoesOn() {
        assertThat(screen(":halp", ":load", ":mem 3", ":load " + folder, ":python", ":help sqrt", ":help", "6 * 7"))
                .containsSubsequence(
                        "did you mean ':help'",
                        "write :load FILE",
                        "write :mem",
                        "not a plain file",
                        "has no GraalPy",
                        "gleba> sqrt(",
                        ":reset",
                        "gleba> 42");
    }

    @Test
    void savesWhatSucceededAndLoadsItAgain() throws IOException {
        Path file = folder.resolve("my work.gleba");
        screen("let x = 1", "x + nope", ":save " + file, "let x = x + 1", ":save " + file);
        assertThat(file).hasContent("# %%\nlet x = 1\n\n# %%\nlet x = x + 1\n");
        assertThat(screen(":load " + file, "x * 21", ":save " + file)).containsSubsequence("42", "it is there already");
        assertThat(Files.readString(file)).doesNotContain("21");
    }
}
