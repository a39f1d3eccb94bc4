package org.gleba.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code gleba js}. */
class JsCommandTest {
    private static Transcript js(String code) {
        return Transcript.of("--device", "cpu", "js", "-e", code);
    }

    @Test
    void aModuleHasImportsArgumentsAndAwait(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("lib.mjs"), "export const where = async () => gleba.device().id;");
        Path main = Files.writeString(folder.resolve("main.mjs"), """
                #!/usr/bin/env -S gleba js
                import {where} from "./lib.mjs";
                console.log(await where(), ...gleba.args, arguments.length);
                console.error("é");
                """);
        assertThat(Transcript.of("js", "--device", "cpu", main.toString(), "--jit", "js"))
                .isEqualTo(new Transcript(0, "cpu:0 --jit js 2\n", "é\n"));

        Files.writeString(main, "await 1; throw new Error('late');");
        assertThat(Transcript.of("js", main.toString()))
                .satisfies(run -> assertThat(run.err()).startsWith(main + ":1:").contains("late"))
                .returns(1, Transcript::status);
    }

    @Test
    void aProfileHasJavaScriptsLines() {
        Transcript run = Transcript.of("--device", "cpu", "js", "--profile", "-e", """
                const b = gleba.ones(4);
                const p = gleba.profile(() => {
                  gleba.cumsum(b);
                });
                console.log(p.rows[0].line);
                quit(3);
                """);
        assertThat(run.out()).isEqualTo("3\n");
        assertThat(run.err()).containsPattern("\ncumsum.* <eval>:3 ");
        assertThat(run.status()).isEqualTo(3);
    }

    @Test
    void quitGivesTheStatus() {
        assertThat(js("console.log(1); quit(3); console.log(2)")).isEqualTo(new Transcript(3, "1\n", ""));
    }

    @Test
    void anErrorShowsTheLineAndTheCalls() {
        assertThat(js("function make() {\n  return gleba.device('nowhere');\n}\nmake();")
                        .err())
                .startsWith("<eval>:2:10: error: ")
                .contains("\n    return gleba.device('nowhere');\n           ^^^^")
                .endsWith("\n  at make (<eval>:2:10)\n  at <eval>:4:1\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
                    let = = 1                                           | <eval>:1:7: error: SyntaxError: Expected
                    null.x                                              | <eval>:1:1: error: TypeError
                    throw {report: 1, kind: 2}                          | <eval>:1:1: error:
                    function f() { f() }; f()                           | RangeError
                    Promise.reject(new Error('lost'))                   | lost
                    Java.type('java.lang.Integer').parseInt('x')        | <eval>:1:1: error: java.lang.NumberFormatException
                    gleba.zeros(2).add('x')                             | <eval>:1:1: error:
                    gleba.eval('fn f() => 1 // 0; f')()                 | at <eval>:1:1
                    gleba.eval('kernel k(x: f32[]) { x[5] = 1 }; k')(gleba.zeros(2), {threads: 1}) | x[5] = 1
                    """)
    void aFailureIsReportedWithNoJavaStack(String code, String report) {
        Transcript run = js(code);
        assertThat(run.err()).contains(report).doesNotContain(".java:", "<gleba>", "internally");
        assertThat(run.status()).isEqualTo(1);
    }

    @Test
    void aScriptMustBeNamed() {
        assertThat(Transcript.of("js")).returns(2, Transcript::status);
        assertThat(Transcript.of("js", "missing.js").err()).contains("there is no such file");
        assertThat(Transcript.of("js", "--help").out()).contains("gleba js [OPTIONS] FILE");
    }
}
