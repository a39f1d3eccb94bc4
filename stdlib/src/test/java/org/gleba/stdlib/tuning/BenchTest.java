package org.gleba.stdlib.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeoutException;
import org.gleba.stdlib.display.Displays;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BenchTest {
    @AutoClose
    private final Context context = Context.create("gleba");

    private String eval(String script) {
        return context.eval("gleba", script).toString();
    }

    @Test
    void figuresAreThoseOfTheRuns() {
        Timing timing = new Timing(List.of(4.0, 1.0, 100.0, 2.0, 3.0));
        assertThat(List.of(timing.median(), timing.min(), timing.max(), timing.mean(), timing.spread()))
                .containsExactly(3.0, 1.0, 100.0, 22.0, 2.0);
        assertThat(new Timing(List.of(1.0, 2.0)).median()).isEqualTo(1.5);
    }

    @Test
    void printsAsALineAndDisplaysAsATable() {
        TimingValue value = new TimingValue(new Timing(List.of(1e-3, 2e-3, 6e-3)));
        assertThat(value.str()).isEqualTo("median 2.00 ms, min 1.00 ms, max 6.00 ms, spread 2.50 ms (3 runs)");
        assertThat(Displays.of(context, context.eval("gleba", "bench(fn() {}, runs: 2)"))
                        .bundle()
                        .get("text/html"))
                .contains(">median</th>", ">2</td>");
    }

    @Test
    void makesTheCallsThatItIsToldTo() {
        assertThat(eval("""
                var log = ""
                let t = bench(fn() { log += "f" }, runs: 2, warmup: 1, setup: fn() { log += "s" })
                [log, t.runs, bench(fn() {}, budget: 0).runs]""")).isEqualTo("[\"sfsfsf\", 2, 3]");
    }

    @Test
    void coversAHostFunction() {
        assertThat(eval(Scripts.SPIN + "bench(fn() { spin(0.002) }, runs: 2, warmup: 0).min >= 0.0019"))
                .isEqualTo("true");
    }

    @Test
    void freesWhatTheFunctionReturns() {
        assertThat(eval("bench(fn() => zeros(1000), runs: 50); context().memory.used"))
                .isEqualTo("0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bench(3)                    | type: the argument 'f' of bench must be a function
            bench(fn(a) {})             | type:
            bench(fn() {}, runs: 0)     | value: the argument 'runs' of bench must be from 1
            bench(fn() {}, warmup: -1)  | value: the argument 'warmup'
            bench(fn() {}, budget: nan) | value: the argument 'budget'
            bench(fn() { throw "no" })  | user: no
            """)
    void refusesBadInput(String script, String start) {
        assertThat(Scripts.failure(context, script)).startsWith(start);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bench(started, budget: 1e6, runs: 1000000)", "tune(started, {a: 0..10000})"})
    void canBeInterrupted(String script) throws InterruptedException, TimeoutException {
        CountDownLatch started = new CountDownLatch(1);
        context.getBindings("gleba").putMember("started", (ProxyExecutable) _ -> {
            started.countDown();
            return 0;
        });
        CompletableFuture<PolyglotException> end =
                CompletableFuture.supplyAsync(() -> catchThrowableOfType(PolyglotException.class, () -> eval(script)));
        started.await();
        context.interrupt(Duration.ofSeconds(30));
        assertThat(end.join().isInterrupted()).isTrue();
        assertThat(eval("bench(fn() {}, runs: 1).runs")).isEqualTo("1");
    }
}
