package org.gleba.stdlib.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.ArrayList;
import java.util.List;
import org.gleba.stdlib.display.Display;
import org.gleba.stdlib.display.Displays;
import org.gleba.stdlib.display.Screen;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TuneTest {
    @AutoClose
    private final Context context = Context.create("gleba");

    private String eval(String script) {
        return context.eval("gleba", script).toString();
    }

    @Test
    void theFastestWinsAndTheSlowAreDropped() {
        assertThat(eval(Scripts.SPIN + """
                let best = tune(fn(cfg) { spin(cfg.wait) }, {wait: [0, 0.05]}, budget: 0.01)
                [best, best.trials[1].runs, best.seconds == best.trials[0].seconds]""")).isEqualTo("[{\"wait\": 0}, 2, true]");
    }

    @Test
    void aLongSearchTellsTheScreenHowFarItIs() {
        List<String> lines = new ArrayList<>();
        Displays.attach(context, new Screen() {
            @Override
            public void show(Display display) {}

            @Override
            public void status(String text) {
                lines.add(text);
            }
        });
        context.getBindings("gleba").putMember("pause", (ProxyExecutable) _ -> {
            assertThatCode(() -> Thread.sleep(1050)).doesNotThrowAnyException();
            return 0;
        });
        eval("tune(fn(cfg) { if cfg.a == 1 { pause(); assert(false) } }, {a: [1, 2]}, budget: 0)");
        assertThat(lines).endsWith("tuning 2 of 2", "");
    }

    @Test
    void theWinnerIsAPlainMap() {
        assertThat(eval("""
                let best = tune(fn(cfg) { cfg.extra = 1 }, {tile: [8], seconds: ["mine"]}, budget: 0)
                [best == {tile: 8, seconds: "mine"}, best.keys(), best.seconds, "trials" in best, len(best.trials)]""")).isEqualTo("[true, [\"tile\", \"seconds\"], \"mine\", false, 1]");
        assertThat(context.eval("gleba", "best").getMember("remembered").asBoolean())
                .isFalse();
    }

    @Test
    void triesWhatTheFilterLetsThrough() {
        assertThat(eval("""
                let best = tune(fn(cfg) {}, {a: 1..4, b: [2, 3]}, where: fn(cfg) => cfg.a * cfg.b == 6, budget: 0)
                map(fn(trial) => trial.config.values(), best.trials.to_list())""")).isEqualTo("[[2, 3], [3, 2]]");
    }

    @Test
    void trialsDisplayAsATable() {
        String html = Displays.of(context, context.eval("gleba", """
                        tune(fn(cfg) => cfg.n, {n: [1, 2]}, check: fn(cfg, n) { assert(n == 2, "<odd>") }, budget: 0).trials""")).bundle().get("text/html");
        assertThat(html).containsSubsequence(">2<", "1.00x", "fastest", ">1<", "assert error: &lt;odd&gt;");
    }

    @Test
    void aReferenceMayWriteTheSameBuffer() {
        assertThat(eval("""
                let x = ones(3)
                fn scale(by) { x *= by; return x }
                [tune(fn(cfg) => scale(cfg.by), {by: 1..5}, reference: fn() => scale(3), budget: 0), x.to_list()]""")).isEqualTo("[{\"by\": 3}, [3.0, 3.0, 3.0]]");
    }

    @Test
    void restoringCanBeLeftOutAndFreesItsCopies() {
        assertThat(eval("""
                let x = zeros(1, i32)
                var calls = 0
                fn count(cfg) { calls += 1; x += 1 }
                tune(count, {a: [1]}, restore: false, budget: 0)
                let used = context().memory.used
                tune(count, {a: [2]}, budget: 0)
                [x[0] == calls // 2 + 1, context().memory.used == used]""")).isEqualTo("[true, true]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tune(fn(c) {}, {})                                 | value: there is nothing to tune
            tune(fn(c) {}, {a: []})                            | value: there are no values to try for "a"
            tune(fn(c) {}, {a: 8})                             | type: the values to try for "a" must be a list
            tune(fn(c) {}, [1])                                | type: the argument 'space'
            tune(fn(c) {}, {a: 0..2 ** 62, b: 0..2 ** 62})     | value: there are more than 1000000
            tune(fn(c) {}, {a: 0..200, b: 0..200})             | value: there are more than 10000
            tune(fn(c) {}, {a: [1]}, where: fn(c) => false)    | value: there is nothing to tune
            tune(fn() {}, {a: [1]})                            | type:
            tune(fn(c) => c.b, {a: [1]})                       | name: the map has no key
            tune(fn(c) => [1][c.a], {a: [0, 1]})               | index:
            tune(fn(c) => nothing(c), {a: [1]})                | name:
            tune(fn(c) { throw "mine" }, {a: [1]})             | user: mine
            tune(fn(c) {}, {a: [1]}, reference: 1)             | type: the function gives tune nothing
            tune(fn(c) {}, {a: 0..3}, check: fn(c, r) => false) | assert: no configuration works; {"a": 0} and 2 more
            tune(fn(c) => zeros(2 ** 50), {a: [1]})            | memory: no configuration works
            kernel k(b) { b[9] = 1 }; k(zeros(1), threads: 1); tune(fn(c) {}, {a: [1, 2]}) | index: index 9
            """)
    void raises(String script, String start) {
        assertThat(Scripts.failure(context, script)).startsWith(start);
    }
}
