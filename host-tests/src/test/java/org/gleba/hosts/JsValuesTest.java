package org.gleba.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** JavaScript's own values in Gleba's code. */
class JsValuesTest {
    @AutoClose
    private final Context context = Engines.context().build();

    private String apply(String body, String javaScript) {
        return context.eval("js", "f => f(" + javaScript + ")")
                .execute(context.eval("gleba", "fn(x) { " + body + " }"))
                .toString();
    }

    @Test
    void wholeNumbersAreIntsHoweverTheyWereComputed() {
        assertThat(apply("return repr(x)", "0.5 + 1.5")).isEqualTo("2");
        assertThat(apply("return repr(x)", "-0")).isEqualTo("-0.0");
        assertThat(apply(
                        "return repr([x.a[0], x.a[1], x.f(), x.t[0]])",
                        "{a: [2.0, 0.5], f: () => 2 ** 40, t: Float64Array.of(2)}"))
                .isEqualTo("[2, 0.5, 1099511627776, 2.0]");
    }

    @Test
    void objectsAndMapsAreMaps() {
        String body = "x[\"b\"] = x.a + 1; return repr([len(x), \"a\" in x, list(x), x == {a: 1, b: 2}])";
        assertThat(apply(body, "{a: 1}")).isEqualTo("[2, true, [\"a\", \"b\"], true]");
        assertThat(apply(body, "new Map([['a', 1]])")).isEqualTo("[2, true, [\"a\", \"b\"], true]");
    }

    @Test
    void takesClassesAndGenerators() {
        assertThat(apply(
                        "return x(3).twice()", "class { constructor(n) { this.n = n } twice() { return 2 * this.n } }"))
                .isEqualTo("6");
        assertThat(apply("return sum(x)", "(function* () { yield 1; yield 2 })()"))
                .isEqualTo("3");
    }

    @Test
    void whatIsThrownCanBeCaught() {
        String body = "try { x() } catch e { return e.kind + \" \" + e.message }";
        assertThat(apply(body, "() => { throw new RangeError('far') }"))
                .startsWith("user ")
                .endsWith("far");
        assertThat(apply(body, "() => { throw 7 }")).isEqualTo("user 7");
    }
}
