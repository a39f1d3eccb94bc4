package org.gleba.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code gleba python}. Each run starts Python afresh, so each shows much. */
class PythonCommandTest {
    @Test
    void aScriptRunsAsUnderPython(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("beside.py"), "import gleba\nwhere = gleba.device().id\n");
        Path main = Files.writeString(folder.resolve("main.py"), """
                \uFEFFimport atexit, sys
                import beside, gleba
                atexit.register(print, "last")
                print(__name__, __file__ == sys.argv[0], sys.argv[1:], beside.where, end=" ")
                gleba.print("é")
                print("after", file=sys.stderr)
                exit(3)
                """);
        assertThat(Transcript.of("--device", "cpu", "python", main.toString(), "--jit", "a b"))
                .isEqualTo(new Transcript(3, "__main__ True ['--jit', 'a b'] cpu:0 é\nlast\n", "after\n"));
    }

    @Test
    void anErrorShowsPythonsCallsAndGlebasPlace(@TempDir Path folder) throws IOException {
        Path main = Files.writeString(folder.resolve("main.py"), """
                import gleba
                def divide():
                    return gleba.eval("fn(n) => 1 // n")(0)
                divide()
                """);
        Transcript run = Transcript.of("python", main.toString());
        assertThat(run.err())
                .startsWith("Traceback (most recent call last):\n  File \"" + main + "\", line 4, in <module>")
                .contains("line 3, in divide", "gleba.ValueError: ", "<eval>:1:10: error: ")
                .doesNotContain(".java:", "<gleba");
        assertThat(run.status()).isEqualTo(1);
    }

    @Test
    void aPendingFaultIsRaisedAtTheEndAndTheProfileFollows() {
        Transcript run = Transcript.of("--device", "cpu", "--profile", "python", "-e", """
                import gleba
                gleba.eval("kernel k(x: f32[]) { x[5] = 1 }; k")(gleba.zeros(2), threads=1)
                print("launched")
                raise SystemExit
                """);
        assertThat(run.out()).isEqualTo("launched\n");
        assertThat(run.err()).startsWith("<eval>:1:").contains("x[5] = 1").containsPattern("\nk +kernel +<eval>:2 +1 ");
        assertThat(run.status()).isEqualTo(1);
    }
}
