package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.ResourceLimits;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Interruption, cancellation and statement limits, on the host and in {@code cpu} kernels. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StoppingTest {
    private static final String IN_KERNEL = "CpuKernel.runPhases";
    private static final String PRELUDE = """
            let kept = buffer([1, 2, 3])
            let b = zeros(64, i32)
            kernel spin(b) { while true { atomic_add(b[0], 1) } }
            fn split(n) => if n == 0 { 1 } else { split(n - 1) + split(n - 1) }
            """;

    /** Where each script is when it is stopped, and the script. None would end within hours. */
    static Stream<Arguments> endless() {
        return Stream.of(
                arguments("RepeatNode", "while true { }"),
                arguments("DispatchNode", "split(60)"),
                arguments("ItemFunctions.sum", "sum(0..10 ** 18)"),
                arguments(IN_KERNEL, "spin(b, threads: 1000)"),
                arguments(
                        IN_KERNEL,
                        "kernel k(b) { var x = b[0]; while x != 1 { x *= 2 }; b[1] = x }; k(b, threads: 64)"),
                arguments(
                        IN_KERNEL,
                        "kernel k(b) { while true { barrier(); b[local_id.x] += 1 } }; k(b, threads: 640, block: 64)"),
                arguments(IN_KERNEL, "kernel k(b) { b[0] = global_id.y }; k(b, threads: [2 ** 30, 60000])"),
                arguments(IN_KERNEL, """
                        kernel k(b, n: i32) {
                          var x = f64(b[0])
                          for i in 0..n { for j in 0..30 { x = sin(x) + cos(x) } }
                          b[0] = i32(x)
                        }
                        k(b, 2 ** 31 - 1, threads: 1)"""),
                arguments(IN_KERNEL, "while true { try { spin(b, threads: 1) } catch { } }"),
                arguments(IN_KERNEL, "fn f() { try { spin(b, threads: 1) } finally { return 1 } }; f()"),
                arguments(IN_KERNEL, "try { try { spin(b, threads: 1) } finally { 1 // 0 } } catch { }"),
                arguments(IN_KERNEL, "try { spin(b, threads: 1) } finally { spin(b, threads: 1) }"),
                arguments(IN_KERNEL, "if true { use r = {close: fn() { while true { } }}; spin(b, threads: 1) }"),
                arguments(IN_KERNEL, "with stream() { spin(b, threads: 1) }"));
    }

    static Stream<Arguments> lengthy() {
        return Stream.of(
                arguments("Sorting.compare", "sorted([\"a\" * 10 ** 7 + \"b\", \"a\" * 10 ** 7 + \"c\"] * 10 ** 6)"),
                arguments("Strings.indexOf", "\"a\" * 10 ** 6 + \"b\" in \"a\" * 10 ** 7"));
    }

    private static Context prepared(Context.Builder builder) {
        Context context = builder.build();
        context.eval("gleba", PRELUDE);
        return context;
    }

    private static Context.Builder limited(long statements) {
        return Context.newBuilder("gleba")
                .resourceLimits(ResourceLimits.newBuilder()
                        .statementLimit(statements, null)
                        .build());
    }

    @ParameterizedTest
    @MethodSource({"endless", "lengthy"})
    void anInterruptedContextWorksOn(String place, String script) throws Exception {
        try (Context context = prepared(Context.newBuilder("gleba"))) {
            Running.until(place, context, script).interrupt();
            assertThat(context.eval("gleba", "(kept * 2).to_list()").toString()).isEqualTo("[2, 4, 6]");
        }
    }

    @ParameterizedTest
    @MethodSource("endless")
    void closingCancels(String place, String script) throws Exception {
        Running.until(place, prepared(Context.newBuilder("gleba")), script).cancel();
    }

    @ParameterizedTest
    @MethodSource("endless")
    void aStatementLimitCancels(String place, String script) {
        Context context = prepared(limited(200));
        PolyglotException failure = catchThrowableOfType(PolyglotException.class, () -> context.eval("gleba", script));
        assertThat(failure.isResourceExhausted())
                .as("in %s: %s", place, failure)
                .isTrue();
        context.close(true);
    }

    @Test
    void aStatementLimitLeavesRoomForOrdinaryKernels() {
        try (Context context = limited(1000).build()) {
            assertThat(context.eval("gleba", "int((ones(100000, i32) * 2).sum())")
                            .asInt())
                    .isEqualTo(200_000);
        }
    }

    @Test
    void aLongLoopCountsEveryRoundOnce() {
        try (Context context = Context.create("gleba")) {
            assertThat(context.eval("gleba", """
                            kernel rounds(out, from: i32, to: i32) {
                              for i in from..to { out[0] += 1; out[1] = i }
                            }
                            fn run(from, to) { let out = zeros(2, i32); rounds(out, from, to, threads: 1); return out.to_list() }
                            [run(-70000, 70000), run(2 ** 31 - 70001, 2 ** 31 - 1), run(0, 65536), run(5, 5)]
                            """).toString())
                    .isEqualTo("[[140000, 69999], [70000, 2147483646], [65536, 65535], [0, 0]]");
        }
    }

    @Test
    void anInterruptedKernelLeavesNoLinesOrFaultsBehind() throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Context context = prepared(Context.newBuilder("gleba").out(out))) {
            context.eval("gleba", "kernel stray(b) { b[b[1] + 100] = 1 }");
            Running.until(IN_KERNEL, context, """
                            stray(zeros(2, i32), threads: 1)
                            kernel noisy(b) { print(1, 2, 3); while true { atomic_add(b[0], 1) } }
                            noisy(b, threads: 1)""").interrupt();
            context.eval("gleba", "kernel hello() { print(\"hello\") }; hello(threads: 1)");
            assertThat(out.toString(StandardCharsets.UTF_8)).isEqualTo("hello\n");
        }
    }

    @Test
    void aReductionIsRightAfterOneWasInterrupted() throws Exception {
        try (Context context = Context.create("gleba")) {
            context.eval("gleba", "let x = ones(2000000, i32); x.sum()");
            for (int round = 0; round < 5; round++) {
                Running.until(IN_KERNEL, context, "while true { x.sum() }").interrupt();
                assertThat(context.eval("gleba", "int((x * 3).sum()) + int(x.sum())")
                                .asInt())
                        .isEqualTo(8_000_000);
            }
        }
    }

    @Test
    void theInterruptedThreadItselfWorksOnOutsideItsWith() throws Exception {
        Semaphore started = new Semaphore(0);
        try (ExecutorService thread = Executors.newSingleThreadExecutor();
                Context context = prepared(Context.newBuilder("gleba"))) {
            context.getBindings("gleba").putMember("started", (ProxyExecutable) _ -> {
                started.release();
                return null;
            });
            Future<?> first = thread.submit(() -> {
                PolyglotException failure = catchThrowableOfType(
                        PolyglotException.class,
                        () -> context.eval(
                                "gleba", "with device().new_context() { started(); spin(zeros(1, i32), threads: 1) }"));
                assertThat(failure.isInterrupted()).isTrue();
                started.acquireUninterruptibly();
                assertThat(context.eval("gleba", "int((kept + ones(3, i32)).sum())")
                                .asInt())
                        .isEqualTo(9);
            });
            started.acquire();
            context.interrupt(Running.PATIENCE);
            started.release();
            first.get();
        }
    }
}
