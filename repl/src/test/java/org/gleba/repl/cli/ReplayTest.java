package org.gleba.repl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code capture} and {@code gleba replay} with Gleba's kernels. */
class ReplayTest {
    private static final String SCALE = """
            let GAIN = 2
            kernel scale(x: f32[,], n: i32[]) { x[1, global_id.x] *= GAIN; n[0] = 1000000000 }
            capture(FILE, fn() => scale(ones([2, 3]), zeros(1, dtype: i32), threads: 3))
            """;

    @TempDir
    Path folder;

    private Captures captures;

    @BeforeEach
    void inTheFolder() {
        captures = new Captures(folder);
    }

    private void assertPasses(Transcript replay, int launches) {
        assertThat(replay.out()).as(replay.err()).endsWith(launches + " passed, 0 failed\n");
        assertThat(replay.status()).isZero();
    }

    private void assertFails(Transcript run, String... words) {
        assertThat(run.err()).contains(words).doesNotContain("internal");
        assertThat(run.status()).isOne();
    }

    @Test
    void theSampleOfVersionOneReplays() throws IOException {
        try (InputStream sample = ReplayTest.class.getResourceAsStream("capture-1.zip")) {
            Files.copy(sample, captures.file());
        }
        assertPasses(captures.replay(), 2);
    }

    @Test
    void aKernelTakesAlongAllThatItNames() throws IOException {
        Path library = Files.writeString(folder.resolve("lib.gleba"), """
                let N = 3
                struct Ray { a: i32 }
                fn min(x) => x * N + Ray(1).a
                fn twice(x) => min(x) * 2
                """);
        captures.capture("import \"" + library + "\" as lib\n" + """
                let N = -5
                let UNUSED = 7
                struct Ray { origin: f32x3, t: f32, id: u64 }
                let R = Ray(f32x3(0.1, nan, -inf), 1e-7, 2 ** 64 - 1)
                let root = sqrt
                let LABEL = "\\${a}\\""
                fn adder(k) => (fn(v) => (v
                    + k))
                kernel mix(const B: i32, f, g, h, x: f32[,], y, r: Ray, rays: Ray[], T, none: f32[]) {
                  let twice = global_id.x
                  if twice == 0 { print(LABEL, "${N}") }
                  y[twice] = f(x[twice, 0]) * g(1) + h(-2.0) + lib.twice(N ** 2) + min(root(r.t), T(B)) + gleba.pi
                  rays[twice] = R
                }
                capture(FILE, fn() {
                  let m = arange(16, dtype: f32).reshape([4, 4])
                  mix(4, adder(2), adder(3), abs, m[::-1], m.T[3], R, zeros(4, dtype: Ray), f32, zeros(0), threads: 4)
                })
                """);
        Files.delete(library);
        Transcript replay = captures.replay("--rtol", "0", "--atol", "0");
        assertPasses(replay, 1);
        assertThat(replay.out()).startsWith("${a}\" -5\n");
        assertThat(captures.text("kernels/mix.gleba"))
                .contains("let N = -5\n", "fn min_2(x)")
                .doesNotContain("UNUSED");
    }

    @Test
    void argumentsThatShareMemoryShareItAgain() {
        captures.capture("""
                kernel chain(a: u32[], b: u8[], t, u) { a[1] = 258; b[9] = b[0] + b[1]; t[0] = 4; a[0] = u32(u[0]) }
                let a = zeros(8, dtype: u32)
                let t = texture(zeros(2))
                capture(FILE, fn() => chain(a[1:3], a.view(u8)[8:], t, t, threads: 1))
                assert(a.to_list() == [0, 4, 258, 0, 768, 0, 0, 0])
                """);
        assertPasses(captures.replay(), 1);
    }

    @Test
    void equalContentsAreStoredOnce() throws IOException {
        captures.capture("""
                kernel same(a: f32[], b: f32[]) { a[0] = b[0] }
                capture(FILE, fn() { for _ in 0..3 { same(ones(5), ones(5), threads: 1) } })
                """);
        assertThat(captures.entries().keySet())
                .filteredOn(name -> name.contains("/"))
                .hasSize(2);
        assertPasses(captures.replay(), 3);
    }

    @Test
    void aMismatchNamesItsPlace() throws IOException {
        captures.capture(SCALE);
        String edited = SCALE.replace("GAIN = 2", "GAIN = 2 + 1 / 100");
        assertFails(
                captures.replayEdited(edited),
                "launch 1 (scale): the argument 'x' differs at [1, 0]: got 2.01, but the capture has 2.0 (3 of 6");
        assertPasses(captures.replayEdited(edited, "--rtol", "0.01"), 1);
        assertPasses(captures.replayEdited(edited, "--atol", "0.02"), 1);
        assertFails(captures.replayEdited(SCALE.replace("1000000000", "1000000001"), "--rtol", "1"), "'n' differs");
    }

    @Test
    void aMismatchIsFoundInALaterPiece() throws IOException {
        String script = """
                kernel last(x: f32x2[,]) { x[2, 399999].y = 1 }
                capture(FILE, fn() => last(zeros([3, 400000], dtype: f32x2), threads: 1))
                """;
        captures.capture(script);
        assertFails(captures.replayEdited(script.replace("= 1 }", "= 2 }")), "at [2, 399999][1]", "(1 of 1200000");
    }

    @Test
    void anEditKeepsTheNameAndTheTypes() throws IOException {
        captures.capture(SCALE);
        assertFails(
                captures.replayEdited("kernel scale(x: f64[,], n: i32[]) {}"), "signature of kernel scale", "f64[,]");
        assertFails(captures.replayEdited("kernel other() {}"), "none of the captured kernels", "scale");
        assertFails(captures.replayEdited("kernel scale(x: f32[,], n: i32[]) {\n  oops }"), "edited.gleba:2:3: error");
        assertPasses(
                captures.replayEdited("kernel scale(a: f32[,], b: i32[]) { a[1, global_id.x] = GAIN; b[0] = 10 ** 9 }"),
                1);
    }

    @Test
    void noHostCodeRuns() throws IOException {
        captures.capture(SCALE);
        Path saved = folder.resolve("saved.npy");
        String save = "save(\"" + saved + "\", zeros(1))";
        assertPasses(captures.replayEdited(save + "\n" + SCALE), 1);
        assertFails(captures.replayEdited(SCALE.replace("GAIN = 2", "GAIN = " + save)), "runs no host code");
        assertFails(captures.replayEdited(SCALE.replace("GAIN = 2", "GAIN = GAIN")), "defined by itself");
        assertThat(saved).doesNotExist();
    }

    @Test
    void extractedSourcesAreReplayedAndNeverOverwritten() throws IOException {
        captures.capture(SCALE);
        String work = folder.resolve("work").toString();
        Path source = Path.of(captures.replay("--extract", work).out().strip());
        assertPasses(captures.replay("--kernel", work), 1);
        Files.writeString(source, Files.readString(source).replace("GAIN = 2", "GAIN = 3"));
        assertFails(captures.replay("--kernel", work), "got 3.0");
        assertFails(captures.replay("--extract", work), "there already");
        assertThat(source).content().contains("GAIN = 3");
    }

    @Test
    void aFaultIsCapturedAndCanBeMended() throws IOException {
        assertFails(captures.run("""
                kernel set(x: f32[]) { x[global_id.x] = 1 }
                capture(FILE, fn() { set(zeros(4), threads: 4); set(zeros(4), threads: 5) })
                """), "index 4 is out of range");
        Transcript replay = captures.replay();
        assertFails(replay, "kernels/set.gleba:1:", "launch 2 (set): index 4 is out of range");
        assertThat(replay.out()).contains("faulted when captured too", "1 passed, 1 failed");
        assertPasses(
                captures.replayEdited("kernel set(x: f32[]) { if global_id.x < len(x) { x[global_id.x] = 1 } }"), 2);
    }

    @Test
    void otherWorkIsListed() {
        Transcript run = captures.run("""
                kernel set(x: f32[]) { x[0] += 1 }
                let x = zeros(4)
                print(capture(FILE, fn() {
                  let again = graph(fn() => set(x, threads: 1))
                  x[:] = x * 2 + 1
                  again()
                  with concurrent() { set(x, threads: 1) }
                  return cumsum(x)
                }).to_list())
                """);
        assertThat(run.out()).as(run.err()).isEqualTo("[3.0, 4.0, 5.0, 6.0]\n");
        assertThat(run.err()).contains("warning:", "1 elementwise, 1 set");
        Transcript replay = captures.replay();
        assertThat(replay.out()).contains("not captured: 1 elementwise, 1 set");
        assertPasses(replay, 2);
    }

    @Test
    void anErrorLeavesTheOldFile() throws IOException {
        Files.writeString(captures.file(), "old");
        captures.capture("""
                kernel set(x: f32[]) { x[0] = 1 }
                let x = zeros(4)
                fn launch() => set(x, threads: 1)
                assert_error("value", fn() => capture(FILE, fn() => 1))
                assert("array expressions" in assert_error("value", fn() => capture(FILE, fn() => x + 1)).message)
                assert_error("user", fn() => capture(FILE, fn() { launch(); throw "no" }))
                assert_error("value", fn() => capture(FILE, fn() => set(x, grid: 1, block: 1 << 20)))
                assert_error("value", fn() => capture(FILE, fn() => capture(FILE, launch)))
                assert_error("value", fn() => graph(fn() => capture(FILE, launch)))
                assert_error("io", fn() => capture(FILE + "/a.zip", launch))
                assert_error("type", fn() => capture(FILE, 3))
                """);
        assertThat(folder.toFile().list()).containsExactly("launch.zip");
        assertThat(captures.file()).hasContent("old");
    }

    @Test
    void wrongUsageIsStatusTwo() {
        assertThat(captures.replay().status()).isEqualTo(2);
        captures.capture(SCALE);
        for (String flags :
                List.of("--rtol -1", "--atol x", "--device tpu", "--kernel none", "--extract a --kernel .", "b.zip")) {
            assertThat(captures.replay(flags.split(" ")).status()).as(flags).isEqualTo(2);
        }
    }
}
