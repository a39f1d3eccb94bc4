package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gleba.repl.cli.Main;
import org.gleba.repl.cli.Transcript;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Modules as a user meets them on the command line: files, messages, printing and {@code --check}. */
@ParameterizedClass
@ValueSource(strings = {"opencl", "cuda"})
class ModuleCommandTest {
    private final String device;
    private final String file;

    @TempDir
    Path folder;

    ModuleCommandTest(String device) {
        this.device = device;
        file = device.equals("cuda") ? "k.cu" : "k.cl";
    }

    @BeforeEach
    void needsTheDevice() {
        Machine.requireDevice(device);
    }

    /** The tests are written in OpenCL C. Both spellings are equally long, so that columns agree. */
    private String c(String openCl) {
        return device.equals("cuda")
                ? openCl.replace("__kernel   ", "__global__ ")
                        .replace("global int", "       int")
                        .replace("get_global_id(0)", "threadIdx.x     ")
                : openCl;
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private Transcript run(String script, String... flags) throws IOException {
        List<String> words = new ArrayList<>(List.of(flags));
        words.addAll(List.of("--device", device, write("main.gleba", script).toString(), file));
        return Transcript.of(words.toArray(String[]::new));
    }

    private void assertPrints(Transcript run, String... lines) {
        assertThat(run.out().lines()).as(run.err()).containsExactly(lines);
        assertThat(run.status()).as(run.err()).isZero();
    }

    @Test
    void aFileIsFoundBesideItsScriptAndAnEditedHeaderIsNoticed() throws IOException {
        write(file, c("\uFEFF#include \"seed.h\"\r\n__kernel   void k(global int *x) { x[0] = SEED * BY; }"));
        String script = """
                let x = zeros(1, dtype: i32)
                module(args[0], include: ["my headers"], defines: {BY: "(1 + 1)"}).k(x, threads: 1)
                print(x[0])
                """;
        write("my headers/seed.h", "#define SEED 3\n");
        assertPrints(run(script), "6");
        write("my headers/seed.h", "#define SEED 4\n");
        assertPrints(run(script), "8");
    }

    @Test
    void anErrorInAHeaderShowsItsLine() throws IOException {
        write(file, "#include \"bad.h\"\n");
        Path header = write("bad.h", c("// One.\n__kernel   void k(global int *x) { x[0] = missing; }\n"));
        Transcript run = run("module(args[0])");
        List<String> lines = run.err().lines().toList();
        assertThat(lines.getFirst()).startsWith(header + ":2:43: error: ").contains("missing");
        assertThat(lines.get(2).indexOf('^')).isEqualTo(lines.get(1).indexOf("missing"));
        assertThat(lines.getLast()).endsWith("main.gleba:1:1");
        assertThat(run.status()).isOne();
    }

    @Test
    void anErrorInEmbeddedSourceShowsTheScriptsLine() throws IOException {
        Transcript run = run(c("""
                        let body = \"""
                          // One.
                          __kernel   void k(global int *x) { x[0] = missing; }
                        \"""
                        module(source: "#define N 1\\n\\n" + body, lang: device().kind)
                        """).replace("\n", "\r\n"));
        assertThat(run.err()).contains("main.gleba:3:45: error: ").contains("x[0] = missing");
    }

    @Test
    void warningsReadTheSameFromTheCache() throws IOException {
        write(file, c("\n__kernel   void k(global int *x) { x[0] == 1; }\n"));
        Transcript cold = run("print(module(args[0]).log)");
        assertThat(cold.out())
                .as(cold.err())
                .containsPattern(file + ":2:\\d+: warning: ")
                .contains("x[0] == 1", "^");
        assertThat(run("print(module(args[0]).log)").out()).isEqualTo(cold.out());
    }

    @Test
    void aReloadTakesUpAnEditAndAFailedOneLosesNothing() throws IOException {
        Path source = write(file, c("__kernel   void k(global int *x) { x[0] = 1; }"));
        try (Context context = Context.newBuilder("gleba")
                .allowAllAccess(true)
                .option("gleba.Device", device)
                .arguments("gleba", new String[] {source.toString()})
                .build()) {
            context.eval("gleba", "let m = module(args[0]); let k = m.k; let x = zeros(1, dtype: i32)");
            write(file, "not C");
            String launch = "k(x, threads: 1); x[0]";
            assertThat(context.eval("gleba", "assert_error(\"compile\", m.reload); " + launch)
                            .asInt())
                    .isOne();
            write(file, c("__kernel   void k(global int *x) { x[0] = 2; }"));
            assertThat(context.eval("gleba", "m.reload(); " + launch).asInt()).isEqualTo(2);
            write(file, c("__kernel   void other(global int *x) { x[0] = 2; }"));
            context.eval("gleba", "m.reload(); assert_error(\"name\", fn() => k(x, threads: 1))");
        }
    }

    @Test
    void sourceThatIsNotUtf8IsNamed() throws IOException {
        Files.writeString(folder.resolve(file), "// Nothing.", StandardCharsets.UTF_16);
        assertThat(run("module(args[0])").err()).contains("not UTF-8", "UTF-16");
    }

    @Test
    void printfReachesTheScriptsOutputInOrder() throws IOException {
        write(file, c("__kernel   void k(int n) { printf(\"kernel %d %.1f\\n\", n, 0.5f); }"));
        assertPrints(run("""
                        let k = module(args[0]).k
                        for i in 0..2 { print("host", i); k(i, threads: 1) }
                        print("end")
                        """), "host 0", "kernel 0 0.5", "host 1", "kernel 1 0.5", "end");
    }

    @Test
    void checkNamesTheKernelAndArgumentOfAnOverrun() throws IOException {
        write(file, c("""
                __kernel   void shift(const global int *from, global int *into, int by) {
                  int i = get_global_id(0);
                  into[i + by] = from[0];
                }"""));
        Transcript run = run("""
                let shift = module(args[0]).shift
                let [a, b] = [ones(10, dtype: i32), zeros(10, dtype: i32)]
                print(assert_error("index", fn() => shift(a, b, 2, threads: 10)).message)
                print(assert_error("index", fn() => shift(a, b, -1, threads: 10)).message)
                shift(a, b, 0, threads: 10)
                unchecked kernel spill(x: i32[]) { x[global_id.x] = 1 }
                spill(b, threads: 11)
                """, "--check");
        assertThat(run.out())
                .as(run.err())
                .contains("the argument 'into' of kernel shift was written past its end, at element 10 of 10")
                .contains("reach 8 bytes", "before its start, at element -1 of 10");
        assertThat(run.err()).contains("main.gleba:7:1: error: the argument 'x' of kernel spill was written past");
    }

    @Test
    void aFaultNamesItsSuspectsAndLaterCallsFailClearly() throws Exception {
        Path script = write("main.gleba", c("""
                skip_unless(device().attributes.gpu, "a fault on a CPU ends the process")
                let m = module(lang: device().kind, source: \"""
                  __kernel   void fine(global int *x) { x[0] = 1; }
                  __kernel   void innocent(global int *x) { x[0] = 2; }
                  __kernel   void wild(global int *x) { x[1L << 44] = 1; }
                \""")
                let x = zeros(1, dtype: i32)
                m.fine(x, threads: 1)
                context().sync()
                print(assert_error("device", fn() { m.innocent(x, threads: 1); m.wild(x, threads: 1); x[0] }).message)
                print(assert_error("device", fn() => m.fine(x, threads: 1)).message)
                x.close()
                m.close()
                with device("cpu") { print(ones(3).sum()) }
                """));
        // A fault spoils the driver for its whole process.
        Transcript run = Child.java(folder, Main.class)
                .arguments("--device", device, script.toString())
                .run();
        assumeFalse(run.err().contains("ends the process"), "a kernel's fault on a CPU device ends the process");
        List<String> lines = run.out().lines().toList();
        assertThat(lines).as(run.err()).hasSize(3).endsWith("3.0");
        assertThat(lines.get(0))
                .startsWith("kernel innocent or wild faulted on " + device)
                .contains("--check");
        assertThat(lines.get(1)).contains("cannot be used since kernel innocent or wild faulted");
        assertThat(run.status()).as(run.err()).isZero();
    }
}
