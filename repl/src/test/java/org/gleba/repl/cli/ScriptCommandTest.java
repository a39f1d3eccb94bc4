package org.gleba.repl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptCommandTest {
    @TempDir
    Path folder;

    private String script(String name, String code) throws IOException {
        return Files.writeString(folder.resolve(name), code).toString();
    }

    @Test
    void everythingAfterTheScriptIsTheScripts() throws IOException {
        String file = script("a b.gleba", "for a in args { print(a) }");
        assertThat(Transcript.of("--jit", file, "--device", "x", "--help", "@" + file, "--", "é"))
                .isEqualTo(new Transcript(0, "--device\nx\n--help\n@" + file + "\n--\né\n", ""));
        assertThat(Transcript.of("-e", "print(args[0])", "-e").out()).isEqualTo("-e\n");
    }

    @Test
    void readsStandardInput() {
        assertThat(Transcript.of("print(args[0])", Map.of(), "-", "x").out()).isEqualTo("x\n");
        assertThat(Transcript.of("print(6 * 7)", Map.of()).out()).isEqualTo("42\n");
    }

    @Test
    void importsAreRelativeToTheScript() throws IOException {
        script("lib.gleba", "let answer = 42");
        assertThat(Transcript.of(script("main.gleba", "import \"lib.gleba\" as lib\nprint(lib.answer)"))
                        .out())
                .isEqualTo("42\n");
    }

    @Test
    void reportsAnErrorAtItsPlace() throws IOException {
        String file = script("bad.gleba", "print(1)\n  throw \"no\"");
        Transcript run = Transcript.of(file);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEqualTo("1\n");
        assertThat(run.err()).startsWith(file + ":2:3: error: no\n").doesNotContain("org.g");
        assertThat(Transcript.of("", Map.of("GLEBA_DEBUG", "1"), file).err()).contains("org.gleba");
    }

    @Test
    void refusesInvalidUtf8() throws IOException {
        Path file = Files.write(folder.resolve("latin.gleba"), "1\n\"é\"".getBytes(StandardCharsets.ISO_8859_1));
        Transcript run = Transcript.of(file.toString());
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).startsWith(file + ":2:2: error: the script is not valid UTF-8");
    }

    @Test
    void theOptionWinsOverTheVariable() {
        Map<String, String> environment = Map.of("GLEBA_DEVICE", "cpu:7");
        assertThat(Transcript.of("", environment, "-e", "device()").err()).contains("there is no device 'cpu:7'");
        assertThat(Transcript.of("", environment, "--device=cpu", "-e", "print(device().kind)")
                        .out())
                .isEqualTo("cpu\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    nothing.gleba            | cannot read 'nothing.gleba': there is no such file
                    .                        | '.' is a folder
                    a.ipynb                  | 'a.ipynb' is a notebook
                    --nonsense               | unknown option: '--nonsense'
                    -e                       | missing required parameter
                    --device                 | missing required parameter
                    --device abacus -e 1     | there is no device 'abacus'
                    --device cpu:x -e 1      | there is no device 'cpu:x'
                    test                     | missing required parameter
                    test nothing             | cannot read 'nothing'
                    devices now              | unmatched argument
                    emit a.gleba             | missing required option
                    emit a.gleba --target c  | there is no target 'c'
                    """)
    void wrongUsageIsStatusTwo(String line, String message) {
        Transcript run = Transcript.of(line.split(" "));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("gleba: error: " + message);
    }

    @Test
    void anUnknownCommandLeadsToTheList() {
        assertThat(Transcript.of("run", "a.gleba").err()).contains("'run'", "`gleba --help` lists the commands");
        assertThat(Transcript.of("nothing.gleba").err()).doesNotContain("--help");
    }
}
