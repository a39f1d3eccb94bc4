package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** GLSL modules as a user meets them on the command line. */
class ShaderCommandTest {
    @TempDir
    Path folder;

    @BeforeEach
    void needsTheDevice() {
        Machine.requireDevice("gl");
    }

    private Transcript run(String script) throws IOException {
        Path file = Files.writeString(folder.resolve("main.gleba"), script);
        return Transcript.of("--check", "--device", "gl", file.toString());
    }

    @Test
    void aFileFromWindowsLoadsWithItsHeaders() throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("my headers")).resolve("seed.glsl"), "#define SEED 3\r\n");
        Files.writeString(
                folder.resolve("seed.comp.glsl"),
                "\uFEFF#version 430\r\n#include <seed.glsl>\r\nlayout(local_size_x = 1) in;\r\n"
                        + "buffer B { int x[]; };\r\nvoid main() { x[0] = SEED * \\\r\n BY; }");
        Transcript run = run("""
                let x = zeros(3, dtype: i32)
                module("seed.comp.glsl", include: ["my headers"], defines: {BY: "(1 + 1)"}).seed(x[1:], threads: 1)
                print(x.to_list())
                """);
        assertThat(run.out().lines()).as(run.err()).containsExactly("[0, 6, 0]");
    }

    @Test
    void anErrorInAHeaderShowsItsLine() throws IOException {
        Files.writeString(folder.resolve("k.comp"), "#include \"bad.glsl\"\nvoid main() {}\n");
        Path header = Files.writeString(folder.resolve("bad.glsl"), "// One.\n\tint f() {  return   missing; }\n");
        Transcript run = run("module(\"k.comp\")");
        List<String> lines = run.err().lines().toList();
        assertThat(lines.getFirst()).startsWith(header + ":2:22: error: ").contains("missing");
        assertThat(lines.get(2).indexOf('^')).isEqualTo(lines.get(1).indexOf("missing"));
        assertThat(lines.getLast()).endsWith("main.gleba:1:1");
        assertThat(run.status()).isOne();
    }

    @Test
    void anErrorInEmbeddedSourceShowsTheScriptsLine() throws IOException {
        Transcript run = run("""
                module(lang: "glsl", defines: {N: 1}, source: \"""
                  layout(local_size_x = N) in;
                  void main() { for (int i = 0; i < missing; i++) {} }
                \""")
                """);
        assertThat(run.err()).contains("main.gleba:3:37: error: ").doesNotContain("gleba_");
    }
}
