package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Whatever a host passes to a built-in, a method or an operator, the worst that comes back is a guest's error. */
class OddHostValuesTest {
    private static final int CALLS_EACH = 25;
    private static final List<String> RECEIVERS = List.of(
            "[1, 2]",
            "{a: 1}",
            "\"a b\"",
            "0..3",
            "ones([2, 2])",
            "stream()",
            "stream().record()",
            "device()",
            "context()",
            "k",
            "k.module");
    private static final List<String> SYNTAX = List.of(
            "a + b",
            "a * b",
            "a | b",
            "a == b",
            "a < b",
            "a in b",
            "a..b",
            "a[b]",
            "a[b:c]",
            "a[b, c]",
            "a[b] = c",
            "a[:] = b",
            "a.x = b",
            "a.x",
            "a(b)",
            "var v = a; v += b",
            "for i in a { }",
            "let [p, q] = a",
            "use r = a",
            "with a { }",
            "\"${a:5}\"",
            "throw a",
            "ones(3)[a]",
            "ones(3)[a] = b",
            "ones(3) + a",
            "k(a, b, threads: c)",
            "k(1, ones(3), grid: a, block: b, stream: c)",
            "Pair(a, b)");

    private final Random random = new Random(5);
    private final Map<String, String> failures = new TreeMap<>();

    @AutoClose
    private final Context other = Context.create();

    /** With no access to files or drivers, a random call can do no harm. */
    @AutoClose
    private final Context context = Context.newBuilder()
            .allowHostAccess(HostAccess.ALL)
            .out(OutputStream.nullOutputStream())
            .build();

    private Value eval(String code) {
        return context.eval("gleba", code);
    }

    private List<Object> oddValues() {
        List<Object> ring = new ArrayList<>();
        ring.add(ring);
        Map<String, Object> knot = new HashMap<>();
        knot.put("dtype", knot);
        Supplier<Object> fails = () -> {
            throw new IllegalStateException("the host's own");
        };
        Value orphan;
        try (Context gone = Context.create()) {
            orphan = gone.eval("gleba", "[1]");
        }
        return Arrays.asList(
                null,
                true,
                'c',
                (byte) -1,
                0,
                1,
                2,
                2.0,
                Float.NaN,
                Long.MIN_VALUE,
                BigInteger.TWO.pow(80),
                BigDecimal.TEN,
                "",
                "cpu",
                new Object(),
                String.class,
                new IllegalStateException(),
                ring,
                knot,
                fails,
                orphan,
                List.of(),
                List.of(2, 2),
                List.of(List.of(1), List.of(1, 2)),
                Arrays.asList(1, null),
                Set.of(1),
                List.of(1).iterator(),
                new int[] {1, 2},
                new float[0],
                new String[] {"a"},
                new double[][] {{1}, null},
                ByteBuffer.allocate(3).asReadOnlyBuffer(),
                Map.of(),
                Map.of(1, 2),
                Map.of("axis", List.of(0)),
                Map.of("threads", 1),
                Collections.singletonMap(null, null),
                Map.of(eval("[]"), 1),
                ProxyArray.fromArray(1, "x"),
                ProxyObject.fromMap(new HashMap<>(Map.of("key", fails))),
                (ProxyExecutable) _ -> ring,
                other.eval("gleba", "ones(2)"),
                other.eval("gleba", "{axis: 0}"),
                other.eval("gleba", "len"),
                eval("ones(2)"),
                eval("f32"),
                eval("[1, 2]"),
                eval("let shut = ones(2); shut.close(); shut"));
    }

    @Test
    void noneGivesAnInternalError() {
        eval("struct Pair { x: i32, y: f32x2 }; kernel k(v: f32x2, x: f32[]) { }");
        List<Object> odd = oddValues();
        Value builtIns = eval("gleba");
        Value host = builtIns.getMember("$host");
        for (String name : builtIns.getMemberKeys()) {
            probe(name, () -> builtIns.getMember(name), odd, -1);
        }
        for (String receiver : RECEIVERS) {
            Value make = eval("fn() => " + receiver);
            for (String name : host.invokeMember("names", make.execute()).as(String[].class)) {
                probe(receiver + "." + name, () -> host.invokeMember("member", make.execute(), name), odd, -1);
            }
        }
        probe("k", () -> eval("k"), odd, -1);
        for (String syntax : SYNTAX) {
            Value function = eval("fn(a, b, c) { " + syntax + " }");
            probe(syntax, () -> function, odd, 3);
        }
        assertThat(failures).isEmpty();
    }

    /** A negative count means one to three arguments. */
    private void probe(String name, Supplier<Value> callee, List<Object> odd, int count) {
        for (int call = 0; call < CALLS_EACH; call++) {
            int[] picks = random.ints(count < 0 ? 1 + random.nextInt(3) : count, 0, odd.size())
                    .toArray();
            try {
                Value function = callee.get();
                if (!function.canExecute()) {
                    return;
                }
                function.execute(Arrays.stream(picks).mapToObj(odd::get).toArray());
            } catch (PolyglotException e) {
                if (e.isInternalError()) {
                    failures.putIfAbsent(e.getMessage() + " at " + e.getStackTrace()[0], name + Arrays.toString(picks));
                }
            }
        }
    }
}
