package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.gleba.repl.cli.Transcript;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.ResourceLimits;
import org.graalvm.polyglot.io.FileSystem;
import org.graalvm.polyglot.io.IOAccess;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What embedding does to the application's process, each in a fresh one. */
class HostProcessTest {
    private static final Path PROCESS = Path.of("/proc/self");

    @TempDir
    private Path folder;

    private Transcript run(Class<?> main, String... more) throws Exception {
        Path scratch = Files.createDirectory(folder.resolve("scratch"));
        List<String> flags = new ArrayList<>(List.of(more));
        flags.addAll(List.of(
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--sun-misc-unsafe-memory-access=allow",
                "-Dpolyglot.engine.WarnInterpreterOnly=false",
                "-Djava.io.tmpdir=" + scratch));
        Transcript run = Child.java(folder, main, flags.toArray(String[]::new))
                .with("GLEBA_CACHE_DIR", scratch.toString())
                .run();
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(scratch).as("temporary files and the cache").isEmptyDirectory();
        return run;
    }

    @Test
    void theProcessesStreamsHoldOnlyWhatTheApplicationWrites() throws Exception {
        Machine.requireDevice("opencl");
        Transcript run = run(Noisy.class);
        List<String> out = run.out().lines().toList();
        assertThat(out).hasSize(2).first().isEqualTo("host|kernel|compile|module|");
        assertThat(run.err()).isEqualTo("the application\n".repeat(Integer.parseInt(out.getLast())));
    }

    /** Prints in every way, with no IO and with read-only IO, while a thread of the application logs. */
    static final class Noisy {
        private Noisy() {}

        public static void main(String[] arguments) throws Exception {
            AtomicBoolean done = new AtomicBoolean();
            FutureTask<Integer> logger = new FutureTask<>(() -> {
                int lines = 0;
                for (; !done.get(); lines++) {
                    System.err.print("the application\n");
                    LockSupport.parkNanos(20_000_000);
                }
                return lines;
            });
            Thread.ofPlatform().daemon().start(logger);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            FileSystem readOnly = FileSystem.newReadOnlyFileSystem(FileSystem.newDefaultFileSystem());
            evaluate(IOAccess.newBuilder().fileSystem(readOnly).build(), out, """
                    print("host")
                    kernel k() { print("kernel") }
                    k(threads: 1)""");
            evaluate(IOAccess.NONE, out, """
                    try { module(source: "kernel void k() { nonsense; }", lang: "opencl") } catch e { print(e.kind) }
                    module(source: "#warning mind\\nkernel void k() { printf(\\"module\\\\n\\"); }", lang: "opencl").k(threads: 1)""");
            done.set(true);
            System.out.println(out.toString(StandardCharsets.UTF_8).replace('\n', '|'));
            System.out.println(logger.get());
        }

        private static void evaluate(IOAccess io, ByteArrayOutputStream out, String script) {
            try (Context context = Context.newBuilder("gleba")
                    .allowNativeAccess(true)
                    .allowIO(io)
                    .option("gleba.Device", "opencl")
                    .out(out)
                    .err(out)
                    .build()) {
                context.eval("gleba", script);
            }
        }
    }

    @Test
    void firstUsesAtTheEndOfASmallStackBreakNothingAndLoadNoDriver() throws Exception {
        assumeTrue(Files.exists(PROCESS), "loaded libraries are read from Linux's /proc");
        assertThat(run(Deep.class).out()).isEqualTo("[6, [\"stack\"]]\ndriver: false\n");
    }

    /** Tries a sandbox's first device work at each depth on the way back from an overflow, until there is room. */
    static final class Deep {
        private Deep() {}

        public static void main(String[] arguments) throws Exception {
            FutureTask<String> task = new FutureTask<>(() -> {
                try (Context context = Context.create("gleba")) {
                    return context.eval("gleba", """
                                    let kinds = {}
                                    fn work() {
                                      kernel k(b) { b[global_id.x] = i32(sqrt(f32(b[global_id.x]))) }
                                      let b = buffer([9, 1, 4])
                                      k(b, threads: 3)
                                      devices()
                                      return int(sort(b).sum())
                                    }
                                    fn dive() {
                                      try { return dive() } catch e { kinds[e.kind] = true }
                                      return work()
                                    }
                                    [dive(), kinds.keys()]""").toString();
                }
            });
            Thread.ofPlatform().stackSize(1 << 20).start(task);
            System.out.println(task.get());
            String libraries = Files.readString(PROCESS.resolve("maps"));
            System.out.println("driver: " + (libraries.contains("libOpenCL") || libraries.contains("libcuda")));
        }
    }

    @Test
    void aThousandContextsLeaveNothingBehind() throws Exception {
        assumeTrue(Files.exists(PROCESS), "the resident size is read from Linux's /proc");
        Transcript run = run(Churn.class, "-Xms96m", "-Xmx96m", "-XX:+AlwaysPreTouch");
        List<Long> numbers = run.out().lines().map(Long::valueOf).toList();
        // Each context fills 1 MiB and holds half as much of the heap.
        assertThat(numbers.get(1) - numbers.get(0)).as("growth in KiB").isLessThan(100 << 10);
        assertThat(numbers.get(2)).as("worker threads").isZero();
    }

    /** Contexts that are closed, cancelled in the middle of a kernel, or dropped. */
    static final class Churn {
        private Churn() {}

        public static void main(String[] arguments) throws Exception {
            try (Engine engine = Engine.create("gleba");
                    Engine limiting = Engine.create("gleba")) {
                for (int i = 0; i < 1100; i++) {
                    if (i % 4 == 0) {
                        Context context = Context.newBuilder("gleba")
                                .engine(limiting)
                                .resourceLimits(ResourceLimits.newBuilder()
                                        .statementLimit(20, null)
                                        .build())
                                .build();
                        try {
                            context.eval(
                                    "gleba",
                                    "kernel k(b) { while true { b[0] = 1 } }; with stream() { k(ones(2 ** 18), threads: 1) }");
                        } catch (PolyglotException _) {
                            context.close(true);
                        }
                    } else {
                        Context context =
                                Context.newBuilder("gleba").engine(engine).build();
                        context.eval("gleba", "let b = ones(2 ** 18)");
                        if (i % 40 == 1) {
                            context.eval("gleba", "b += 1");
                        }
                        if (i % 4 != 2) {
                            context.close();
                        }
                    }
                    if (i == 100 || i == 1099) {
                        System.gc();
                        System.out.println(FlatMemoryTest.Cycles.resident() >> 10);
                    }
                }
            }
            System.out.println(survivingWorkers());
        }

        private static int survivingWorkers() throws InterruptedException {
            int count = 0;
            for (Thread thread : Thread.getAllStackTraces().keySet()) {
                if (thread.getName().startsWith("ForkJoinPool-") && !thread.join(Duration.ofSeconds(20))) {
                    count++;
                }
            }
            return count;
        }
    }
}
