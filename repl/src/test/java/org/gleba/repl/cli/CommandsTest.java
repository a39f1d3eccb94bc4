package org.gleba.repl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandsTest {
    @TempDir
    Path folder;

    @Test
    void testCountsEveryOutcome() throws IOException {
        Path first = Files.writeString(folder.resolve("a.gleba"), """
                let mine = 1
                test "good" { assert(mine == 1) }
                test "bad" { assert(false, "on purpose") }
                test "later" { skip_unless(false, "no abacus") }
                """);
        Path second = Files.writeString(
                Files.createDirectory(folder.resolve("deeper")).resolve("b.gleba"),
                "test \"fresh\" { assert_error(\"name\", fn() => mine) }");
        Path broken = Files.writeString(folder.resolve("e.gleba"), "let = 1");
        Files.writeString(folder.resolve("notes.txt"), "not a script");

        Transcript run = Transcript.of("test", folder.toString(), first.toString());

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out().lines())
                .containsExactly(
                        "ok    " + first + ": good",
                        "FAIL  " + first + ": bad",
                        "skip  " + first + ": later (no abacus)",
                        "ok    " + second + ": fresh",
                        "FAIL  " + broken + ": (top level)",
                        "2 passed, 2 failed, 1 skipped");
        assertThat(run.err()).contains(first + ":3:", "on purpose", broken + ":1:5: error: ");
    }

    @Test
    void testTakesTheDeviceOnEitherSide() throws IOException {
        String file = Files.writeString(folder.resolve("a.gleba"), "test \"d\" { device() }")
                .toString();
        assertThat(Transcript.of("test", "--device", "cpu", file).status()).isZero();
        assertThat(Transcript.of("test", file, "--device", "cpu:7").err()).contains("no device 'cpu:7'");
        assertThat(Transcript.of("--device", "cpu:7", "test", file).err()).contains("no device 'cpu:7'");
    }

    @Test
    void findingNoTestsIsAFailure() {
        Transcript run = Transcript.of("test", folder.toString());
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEqualTo("0 passed, 0 failed, 0 skipped\n");
        assertThat(run.err()).contains("no tests were found");
    }

    @Test
    void devicesMarksTheDefault() {
        Transcript run = Transcript.of("", Map.of("GLEBA_DEVICE", "cpu"), "devices");
        assertThat(run.status()).isZero();
        assertThat(run.out().lines().filter(line -> line.endsWith("default")))
                .singleElement()
                .asString()
                .startsWith("cpu");
    }

    @Test
    void doctorLooksAtEverything() {
        assertThat(Transcript.of("doctor").out())
                .contains("Java", "JIT", "CUDA", "NVRTC", "OpenCL", "EGL", "kernel cache")
                .containsPattern("ok +cpu.* ran a kernel");
    }

    @Test
    void emitPrintsKernelsWithoutRunningTheScript() {
        String script = "kernel twice(x: f32[]) { x[global_id.x] *= 2 }\nprint(\"ran\")";
        assertThat(Transcript.of(script, Map.of(), "emit", "-", "--target", "cuda")
                        .out())
                .contains("__global__", "twice")
                .doesNotContainPattern("(?m)^ran$");
        assertThat(Transcript.of(script, Map.of(), "emit", "--target=opencl", "-")
                        .out())
                .contains("kernel void", "twice");
        assertThat(Transcript.of(script, Map.of(), "emit", "--target=glsl", "-").out())
                .startsWith("#version 450")
                .contains("twice", "void main()");
        Transcript wrong = Transcript.of("kernel k(x: f32[]) { x[0] = [1] }", Map.of(), "emit", "-", "--target=cuda");
        assertThat(wrong.status()).isEqualTo(1);
        assertThat(wrong.err()).startsWith("<stdin>:1:");
    }

    @Test
    void helpAndVersion() {
        assertThat(Transcript.of("--help").out()).contains("--jit", "test", "devices", "doctor", "emit");
        assertThat(Transcript.of("emit", "-h").out()).startsWith("Usage: gleba emit");
        assertThat(Transcript.of("--version").out()).matches("gleba \\d+\\.\\d+\\.\\d+\n");
    }
}
