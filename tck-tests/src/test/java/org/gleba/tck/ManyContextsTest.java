package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.ResourceLimits;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several contexts on one engine, and several threads in one context. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ManyContextsTest {
    private static final int THREADS = 6;

    private static final Source SHARED = Source.create("gleba", """
            let seed = int(args[0])
            kernel mark(b) { b[global_id.x] = seed; print("kernel ${seed}") }
            let b = zeros(1, i32)
            mark(b, threads: 1)
            print(b[0], device().kind)
            """);

    /** Each gives {@code n}. */
    private static final List<String> JOBS = List.of(
            "let own@ = n; fn get@() => own@; get@()",
            "import \"lib.gleba\" as lib@; lib@.same(n)",
            "int(sort(buffer([n + 2, n, n + 1]))[0])",
            "int(cumsum(full(2, n))[0])",
            "int(concat([zeros(1, i32), full(1, n)]).sum())",
            "if true { use b = zeros(64, i32); put(b, n, threads: 64); b[63] }",
            "if true { use s = stream(); var r = 0; with s { assert(context().stream != s); r = int((full(9, n) * 1).max()) }; r }",
            "if true { use c = device().new_context(); var r = 0; with c { assert(context() == c); r = full(1, n)[0] }; r }",
            "if context() == home { n } else { -1 }",
            "count(total, threads: 100); n",
            "try { zeros(2)[2] } catch e { }; context().memory; n");

    @AutoClose
    private final Engine engine = Engine.create("gleba");

    private static void inParallel(IntConsumer work) throws Exception {
        CyclicBarrier start = new CyclicBarrier(THREADS);
        try (ExecutorService pool = Executors.newFixedThreadPool(THREADS)) {
            List<Future<?>> results = new ArrayList<>();
            for (int i = 0; i < THREADS; i++) {
                int number = i;
                results.add(pool.submit(() -> {
                    start.await();
                    work.accept(number);
                    return null;
                }));
            }
            for (Future<?> result : results) {
                result.get();
            }
        }
    }

    private Context.Builder builder(String device) {
        return Context.newBuilder("gleba").engine(engine).allowAllAccess(true).option("gleba.Device", device);
    }

    @Test
    void oneSourceRunsInManyContextsAndEachKeepsItsOwn() throws Exception {
        inParallel(thread -> {
            for (int seed = thread; seed < 3 * THREADS; seed += THREADS) {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                try (Context context = builder("cpu")
                        .out(out)
                        .arguments("gleba", new String[] {"" + seed})
                        .build()) {
                    assertThat(context.getBindings("gleba").getMemberKeys()).isEmpty();
                    context.eval(SHARED);
                    assertThat(out.toString(StandardCharsets.UTF_8))
                            .isEqualTo("kernel " + seed + "\n" + seed + " cpu\n");
                }
            }
        });
    }

    @Test
    void aGrantOrALimitStaysWithItsContext() {
        Source address = Source.create("gleba", "zeros(1).address != 0");
        Source loop = Source.create(
                "gleba",
                "kernel k(b) { for i in 0..10 ** 6 { b[0] += 1 } }; let b = zeros(1, i32); k(b, threads: 1); b[0]");
        Context confined = builder("cpu")
                .allowNativeAccess(false)
                .resourceLimits(
                        ResourceLimits.newBuilder().statementLimit(100, null).build())
                .build();
        try (Context trusted = builder("cpu").build()) {
            assertThat(trusted.eval(address).asBoolean()).isTrue();
            assertThatThrownBy(() -> confined.eval(address)).hasMessageContaining("native access");
            assertThatThrownBy(() -> confined.eval(loop)).hasMessageContaining("limit");
            assertThat(trusted.eval(loop).asInt()).isEqualTo(1_000_000);
            confined.close(true);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "opencl", "gl", "cuda"})
    void closingOneContextLeavesAnothersBuffers(String device) {
        Machine.requireDevice(device);
        try (Context staying = builder(device).build()) {
            staying.eval("gleba", "let b = buffer([1, 2])");
            try (Context leaving = builder(device).build()) {
                leaving.eval("gleba", "let b = buffer([3, 4])");
            }
            assertThat(staying.eval("gleba", "b.copy().to_list()").toString()).isEqualTo("[1, 2]");
        }
    }

    @Test
    void aFaultCrossesThreadsButNotContexts() {
        try (Context faulty = builder("cpu").build();
                Context other = builder("cpu").build()) {
            Value launch = faulty.eval("gleba", """
                    kernel put(b) { b[global_id.x] = 1 }
                    let b = zeros(4, i32)
                    fn launch() { put(b, threads: 8) }
                    launch
                    """);
            CompletableFuture.runAsync(launch::executeVoid).join();
            assertThat(other.eval("gleba", "zeros(1, i32)[0]").asInt()).isZero();
            assertThatThrownBy(() -> faulty.eval("gleba", "1")).hasMessageContaining("out of range");
            assertThat(faulty.eval("gleba", "b[0]").asInt()).isEqualTo(1);
        }
    }

    @Test
    void manyThreadsShareOneContext(@TempDir Path folder) throws Exception {
        prepareImport(folder);
        try (Context context = builder("cpu").currentWorkingDirectory(folder).build()) {
            context.eval("gleba", """
                    kernel put(b, n: i32) { b[global_id.x] = n }
                    kernel count(total) { atomic_add(total[0], 1) }
                    let total = zeros(1, i32)
                    let home = context()
                    """);
            int rounds = 10;
            inParallel(thread -> {
                Random random = new Random(thread);
                for (int round = 0; round < rounds; round++) {
                    List<String> jobs = new ArrayList<>(JOBS);
                    Collections.shuffle(jobs, random);
                    for (String job : jobs) {
                        int n = random.nextInt(1000);
                        String script = job.replace("@", "_" + thread).replaceAll("\\bn\\b", "" + n);
                        assertThat(context.eval("gleba", script).asInt())
                                .as(script)
                                .isEqualTo(n);
                    }
                }
            });
            assertThat(context.eval("gleba", "total[0]").asInt()).isEqualTo(100 * rounds * THREADS);
        }
    }

    private static void prepareImport(Path folder) throws IOException {
        Files.writeString(folder.resolve("lib.gleba"), "let one = argsort(buffer([2, 1]))[0]\nfn same(n) => n * one\n");
    }
}
