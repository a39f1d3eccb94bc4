package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A wait for a driver's device can be stopped, while the kernel runs on. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DeviceStoppingTest {
    private static final String WAITING = "Waiter.watch";

    /** {@code start()} queues about two seconds of work, whatever the device's speed. */
    private static final String PRELUDE = """
            kernel churn(out: u32[], rounds: i64) {
              var x = out[1]
              for i in 0..rounds { x = (x ^ (x >> 7)) * 1664525 + 1 }
              out[1] = x
              out[0] += 1
            }
            let out = zeros(2, u32)
            let other = buffer([1, 2, 3])
            let queue = context().stream
            fn seconds(rounds) {
              context().sync()
              let before = now()
              churn(out, rounds, threads: 1)
              context().sync()
              return now() - before
            }
            seconds(1)
            let rounds = int(2 * 10 ** 7 / min(seconds(10 ** 7), seconds(10 ** 7), seconds(10 ** 7)))
            out[0] = 0
            other.to_list()
            out.to_list()
            fn start() { churn(out, rounds, threads: 1) }
            """;

    private static Context prepared(String device) {
        Machine.requireDevice(device);
        Context context = Context.newBuilder("gleba")
                .allowAllAccess(true)
                .option("gleba.Device", device)
                .build();
        context.eval("gleba", PRELUDE);
        return context;
    }

    @ParameterizedTest
    @ValueSource(strings = {"opencl", "cuda"})
    void everyKindOfWaitEndsAndTheContextWorksOn(String device) throws Exception {
        try (Context context = prepared(device)) {
            Running.until(WAITING, context, "start()").interrupt();
            for (String wait :
                    List.of("context().sync()", "queue.record().sync()", "try { out[0] } catch { }", "out.to_list()")) {
                Running.until(WAITING, context, wait).interrupt();
            }
            assertThat(context.eval("gleba", "1 + 1").asInt()).isEqualTo(2);
            assertThat(context.eval("gleba", "queue.done").asBoolean())
                    .as("the kernel had finished, so something waited for it")
                    .isFalse();
            assertThat(context.eval("gleba", "[out.to_list()[0], other.to_list()]")
                            .toString())
                    .isEqualTo("[1, [1, 2, 3]]");
        }
    }

    /** A software renderer runs a launch within the driver's call, which must not be the script's thread's. */
    @Test
    void aWaitForOpenGlEnds() throws Exception {
        Machine.requireDevice("gl");
        try (Context context = Context.newBuilder("gleba")
                .allowAllAccess(true)
                .option("gleba.Device", "gl")
                .build()) {
            context.eval("gleba", """
                    kernel stir(x: u32[]) {
                      var v = x[global_id.x]
                      for i in 0..50000 { v = (v ^ (v >> 7)) * 1664525 + 1 }
                      x[global_id.x] = v
                    }
                    let x = zeros(256 * device().attributes.compute_units, u32)
                    var launches = 0
                    stir(x, threads: len(x))
                    x[0]""");
            Running.until(WAITING, context, "while true { stir(x, threads: len(x)); launches += 1; x[0] }")
                    .interrupt();
            assertThat(context.eval("gleba", """
                    let again = zeros(len(x), u32)
                    for i in 0..launches + 1 { stir(again, threads: len(x)) }
                    (again == x).all().item()""").asBoolean()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"opencl", "cuda"})
    void cancellingLeavesTheFreeingToAThreadAndHarmsNoOtherContext(String device) throws Exception {
        try (Context neighbour = prepared(device)) {
            Running.until(WAITING, prepared(device), "start(); out[0]").cancel();
            List<Thread> closers = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().equals("gleba-closer"))
                    .toList();
            assertThat(closers).as("closing did not wait for the kernel").isNotEmpty();
            for (Thread closer : closers) {
                assertThat(closer.join(Running.PATIENCE)).isTrue();
            }
            assertThat(neighbour
                            .eval("gleba", "churn(out, 5, threads: 1); out.to_list()[0]")
                            .asInt())
                    .isEqualTo(1);
        }
    }
}
