package org.gleba.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A host's own values in Gleba's code and as the arguments of its functions. */
class HostValuesTest {
    private static final String FILL = "kernel fill(v: f32, x: f32[]) { x[global_id.x] = v }; fill";

    @AutoClose
    private final Context context = Context.newBuilder()
            .allowAllAccess(true)
            .option("gleba.Device", "cpu")
            .build();

    /** A Java object for scripts to use. */
    public static final class Counter implements AutoCloseable {
        public int count;

        public Counter(int count) {
            this.count = count;
        }

        public int add(int more) {
            count += more;
            return count;
        }

        @Override
        public void close() {
            count = -1;
        }
    }

    private Value eval(String code) {
        return context.eval("gleba", code);
    }

    private String apply(String body, Object value) {
        return eval("fn(x) { " + body + " }").execute(value).toString();
    }

    private static String refusal(Runnable action) {
        PolyglotException error = catchThrowableOfType(PolyglotException.class, action::run);
        return error.getGuestObject().getMember("kind").asString() + ": " + error.getMessage();
    }

    @Test
    void aLastMapNamesTheArguments() {
        Value zeros = eval("zeros");
        Value x = zeros.execute(List.of(2, 3), Map.of("dtype", eval("i32")));
        assertThat(x.invokeMember("sum", ProxyObject.fromMap(Map.of("axis", new int[] {0})))
                        .invokeMember("to_list"))
                .hasToString("[0, 0, 0]");
        assertThat(zeros.execute(1, eval("{dtype: u8}")).getMember("dtype")).hasToString("u8");
        assertThat(zeros.execute(1, Map.of()).getMember("dtype")).hasToString("f32");
        assertThat(refusal(() -> zeros.execute(1, Map.of("dtpye", 1)))).contains("no parameter 'dtpye'", "'dtype'");
        assertThat(eval("max").execute(1, -5, Map.of("key", eval("abs")))).hasToString("-5");
        assertThat(eval("struct P { x: i32, y: f32 }; P")
                        .execute(Map.of("x", 1, "y", 2))
                        .getMember("y")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void aParameterThatMayBeAMapGetsOne() {
        assertThat(eval("len").execute(Map.of("value", 1, "b", 2)).asInt()).isEqualTo(2);
        assertThat(eval("{}")
                        .invokeMember("get", "k", Map.of("a", 1))
                        .getHashValue("a")
                        .asInt())
                .isEqualTo(1);
        Value function = eval("fn(a, b = 0, c = 0) => [len(a), type(b), c]");
        assertThat(function.execute(Map.of("c", 1))).hasToString("[1, \"int\", 0]");
        assertThat(function.execute("", Map.of("c", 1))).hasToString("[0, \"int\", 1]");
        assertThat(function.execute("", eval("{d: 1}"))).hasToString("[0, \"map\", 0]");
    }

    @Test
    void aLaunchSeesEveryChangeToItsOptions() {
        Value fill = eval(FILL);
        Value x = eval("zeros(4)");
        List<Integer> sizes = new ArrayList<>(List.of(4));
        Map<String, Object> options = new HashMap<>(Map.of("threads", sizes));
        fill.execute(1, x, options);
        sizes.set(0, 3);
        fill.execute(2, x, options);
        options.put("threads", 2);
        fill.execute(3, x, options);
        options.put("grid", 1);
        assertThat(refusal(() -> fill.execute(9, x, options))).contains("not both");
        options.remove("threads");
        options.put("block", 1);
        fill.execute(4, x, options);
        assertThat(x.invokeMember("to_list")).hasToString("[4.0, 3.0, 2.0, 1.0]");
        assertThat(refusal(() -> fill.execute(1, x, Map.of("threads", 2.0)))).contains("threads: takes ints");
        assertThat(refusal(() -> fill.execute(1, null, options))).contains("argument 'x'", "not nil");
    }

    @Test
    void aValueOfAnotherContextIsNamedAsOne() {
        try (Context other = Context.create()) {
            Value alien = other.eval("gleba", "zeros(1)");
            assertThat(refusal(() -> eval(FILL).execute(1, alien, Map.of("threads", 1))))
                    .contains("argument 'x'", "a buffer of another polyglot context");
        }
    }

    @Test
    void takesLists() {
        List<Object> list = new ArrayList<>(List.of(3, 1.0, 2));
        assertThat(apply("return [len(x), x[-1], x[::-1], 2 in x, x == [3, 1, 2], x + [0], sorted(x)]", list))
                .isEqualTo("[3, 2, [2, 1.0, 3], true, true, [3, 1.0, 2, 0], [1.0, 2, 3]]");
        apply("x[0] = \"a\"; x[1:] = [nil, true]; x.push(x.map(str).join())", list);
        assertThat(list).containsExactly("a", null, true, "aniltrue");
        apply("assert_close(x, [[1, 2]])", new double[][] {{1, 2}});
        assertThat(refusal(() -> apply("x[0] = 0.5", new int[1])))
                .startsWith("type: ")
                .contains("cannot hold 0.5");
        assertThat(apply("return list(x)", Set.of(1))).isEqualTo("[1]");
    }

    @Test
    void listsThatHoldThemselvesCompare() {
        List<Object> ring = new ArrayList<>();
        ring.add(ring);
        assertThat(apply("let own = []; own.push(own); return x == own", ring)).isEqualTo("true");
    }

    @Test
    void takesMaps() {
        Map<Object, Object> map = new TreeMap<>(Map.of(1, "one"));
        assertThat(apply("x[2] = \"two\"; return [len(x), x[1], 3 in x, list(x), x == {1: \"one\", 2: \"two\"}]", map))
                .isEqualTo("[2, \"one\", false, [1, 2], true]");
        assertThat(apply("x.b = x.a + 1; return {} | x", new TreeMap<>(Map.of("a", 1))))
                .isEqualTo("{\"a\": 1, \"b\": 2}");
        assertThat(refusal(() -> apply("x[5]", map))).isEqualTo("index: the map has no key 5");
    }

    @Test
    void takesJavaObjects() {
        assertThat(apply("let c = x(1); c.count += 2; return [c.add(4), c == c]", Counter.class))
                .isEqualTo("[7, true]");
        Counter counter = new Counter(0);
        assertThat(eval("fn(a, b) { use c = a; let m = {}; m[a] = 1; return m[b] }")
                        .execute(counter, counter)
                        .asInt())
                .isEqualTo(1);
        assertThat(counter.count).isEqualTo(-1);
        assertThat(refusal(() -> apply("x.cuont", counter))).contains("name: ", "'count'");
    }

    @Test
    void seesNoMoreThanTheHostAllows() {
        try (Context strict = Context.create()) {
            assertThat(refusal(() -> strict.eval("gleba", "fn(x) => x.count").execute(new Counter(1))))
                    .startsWith("name: ");
            assertThat(refusal(() -> strict.eval("gleba", FILL)
                            .execute(1, strict.eval("gleba", "zeros(1)"), Map.of("threads", 1))))
                    .contains("HostAccess");
        }
    }

    @Test
    void aHostsExceptionIsCaughtOrGoesOnUnchanged() {
        RuntimeException thrown = new IllegalStateException("broken");
        Supplier<Object> fails = () -> {
            throw thrown;
        };
        assertThat(apply("try { x() } catch e { return [e.kind, e.message] }", fails))
                .isEqualTo("[\"user\", \"broken\"]");
        AtomicBoolean closed = new AtomicBoolean();
        Runnable close = () -> closed.set(true);
        Value rethrows =
                eval("fn(f, close) { use r = {close: close}; try { [1].map(fn(_) => f()) } catch e { throw e } }");
        assertThat(catchThrowableOfType(PolyglotException.class, () -> rethrows.execute(fails, close))
                        .asHostException())
                .isSameAs(thrown);
        assertThat(closed).isTrue();
    }
}
