package org.gleba.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.math.BigInteger;
import java.util.Map;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The language as a host sees it. */
class EmbeddingTest {
    @AutoClose
    private final Context context =
            Context.newBuilder().arguments("gleba", new String[] {"a", "b"}).build();

    private Value eval(String code) {
        return context.eval("gleba", code);
    }

    private static PolyglotException failure(Runnable action) {
        return catchThrowableOfType(PolyglotException.class, action::run);
    }

    private static String kind(Runnable action) {
        return failure(action).getGuestObject().getMember("kind").asString();
    }

    @Test
    void anEvaluationGivesItsLastExpression() {
        assertThat(eval("let a = 2; if a > 1 { a * 3 } else { 0 }").asInt()).isEqualTo(6);
        assertThat(eval("let b = 2").isNull()).isTrue();
        assertThat(eval("2 ** 70").asBigInteger()).isEqualTo(BigInteger.TWO.pow(70));
        assertThat(eval("\"x\" * 300 + \"y\"").asString()).hasSize(301);
        assertThat(eval("args").as(String[].class)).containsExactly("a", "b");
        assertThat(eval("0..3").getArrayElement(2).asInt()).isEqualTo(2);
        assertThat(eval("{a: [1.5]}").toString()).isEqualTo("{\"a\": [1.5]}");
        assertThat(eval("{a: 1, 2: 3}").getHashValue(2).asInt()).isEqualTo(3);
        assertThat(eval("{a: 1, 2: 3}").getMemberKeys()).containsExactly("a");
        assertThat(eval("f32x2(1, 2)").getMember("y").asDouble()).isEqualTo(2);
    }

    @Test
    void aLaterEvaluationMayDefineANameAgain() {
        eval("fn f() => 1; fn g() => f() + abs(-10); g()");
        assertThat(eval("fn f() => 2; g()").asInt()).isEqualTo(12);
        assertThat(eval("fn abs(x) => 100; g()").asInt()).isEqualTo(102);
        eval("var n = 1; fn bump() { n += 1 }; bump()");
        eval("let n = 5");
        assertThat(kind(() -> eval("bump()"))).isEqualTo("type");
    }

    @Test
    void takesAHostsValues() {
        Value bindings = context.getBindings("gleba");
        bindings.putMember("xs", ProxyArray.fromArray(1, 2.5f));
        bindings.putMember("object", ProxyObject.fromMap(Map.of("n", 4)));
        bindings.putMember("twice", (ProxyExecutable) arguments -> arguments[0].asInt() * 2);
        eval("fn f(k) => sum(xs) + xs[-2] + len(xs) + twice(object.n) + k");
        assertThat(bindings.getMember("f").execute(100).asDouble()).isEqualTo(114.5);
        assertThat(kind(() -> bindings.getMember("f").execute())).isEqualTo("type");
    }

    @Test
    void errorsHaveAPlace() {
        assertThat(failure(() -> eval("1\n1 // 0")).getSourceLocation().getCharacters())
                .hasToString("1 // 0");
        assertThat(failure(() -> eval("let = 1")).isSyntaxError()).isTrue();
        assertThat(failure(() -> eval("fn f() {")).isIncompleteSource()).isTrue();
    }

    @Test
    void filesNeedPermission() {
        assertThat(kind(() -> eval("import \"a.gleba\" as a"))).isEqualTo("permission");
    }

    @Test
    void endlessRecursionHasAShortReport() {
        Value error = failure(() -> eval("fn f() => g()\nfn g() => f()\nf()")).getGuestObject();
        assertThat(error.getMember("kind").asString()).isEqualTo("stack");
        assertThat(error.getMember("report").asString()).contains("more calls").hasLineCount(25);
    }

    @Test
    void severalThreadsMayCallAtOnce() {
        Value total = eval("fn(n) { var s = 0; for i in 0..n { s += i }; return s }");
        assertThat(IntStream.range(0, 200)
                        .parallel()
                        .allMatch(n -> total.execute(n).asInt() == n * (n - 1) / 2))
                .isTrue();
    }

    @Test
    void testModeGivesTheTests() {
        try (Context testing = Context.newBuilder().option("gleba.Test", "true").build()) {
            Value tests = testing.eval("gleba", """
                    test "passes" { assert(later == 1) }
                    test "fails" { assert(false) }
                    test "skips" { try { skip_unless(false, "why") } catch { } finally { return } }
                    let later = 1
                    """);
            assertThat(tests.getArraySize()).isEqualTo(3);
            assertThat(tests.getArrayElement(1).getMember("name").asString()).isEqualTo("fails");
            assertThat(tests.getArrayElement(1).getMember("line").asInt()).isEqualTo(2);
            assertThat(tests.getArrayElement(0).execute().isNull()).isTrue();
            assertThat(kind(tests.getArrayElement(1)::execute)).isEqualTo("assert");
            assertThat(kind(tests.getArrayElement(2)::execute)).isEqualTo("skip");
        }
    }

    @Test
    void everyBuiltInThatIsListedExists() {
        Value builtins = eval("gleba");
        assertThat(builtins.getMemberKeys()).contains("print", "f32x4", "erf", "assert_close");
        for (String name : builtins.getMemberKeys()) {
            assertThat(builtins.getMember(name)).as(name).isNotNull();
        }
    }
}
