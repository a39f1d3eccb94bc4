package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.gleba.tck.Schedule.Work;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the driver is free to run at the same time, and that each wait which holds it back is needed. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class NeededEdgesTest {
    private static final String SETTING = """
            kernel add(src: i32[], dst: i32[]) { dst[global_id.x] = 2 * dst[global_id.x] + src[global_id.x] }
            fn go(src, dst) => add(src, dst, threads: len(dst))
            let [s, t] = [stream(), stream()]
            var [a, b, c, d] = [nil] * 4
            fn reset() {
              a = arange(1, 17); b = a * 3; c = a * 5; d = a * 7
              context().sync()
            }
            fn contents() {
              context().sync()
              return map(fn(x) => x.to_list(), [a, b, c, d])
            }
            fn square(x) => x.reshape([4, 4])
            """;

    private final ReorderingDriver driver = new ReorderingDriver();
    private final Schedule schedule = driver.schedule();
    private Context context;

    @BeforeAll
    void open() throws ReflectiveOperationException {
        context = driver.open();
        context.eval("gleba", SETTING);
    }

    @AfterAll
    void close() {
        context.close();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            other buffers                 | go(a, b); go(c, d)
            readers of one buffer         | go(a, b); go(a, c); go(a, d)
            writers of disjoint slices    | go(a[:4], b[:4]); go(a[:4], b[4:8]); go(a[:4], b[8:12])
            a reversed slice and the rest | go(a[:8], b[:8][::-1]); go(a[:8], b[8:])
            a reader and a distant writer | go(a[:8], b[:8]); go(c[:8], a[8:])
            rows of a matrix              | go(a[:4], square(b)[0]); go(a[:4], square(b)[1])
            array statements              | b[:8] = a[:8] * 2 + 1; b[8:] = a[8:] * 2 + 1
            an upload beside a kernel     | go(a, b); buffer([9] * 16)
            an upload into another slice  | go(a[:8], b[:8]); b[12] = 9
            a copy beside a kernel        | go(a, b); c[:] = a
            a fill beside a kernel        | go(a, b); c.fill(0)
            a read beside a kernel        | go(a, b); c.to_list()
            """)
    void independentWorkMayOverlap(String what, String code) {
        assertUnordered(queuedBy("with concurrent() { " + code + " }"), code);
        if (!code.contains("to_list") && !what.contains("upload")) {
            assertUnordered(queuedBy("graph(fn() { " + code + " })()"), code);
        }
    }

    private static void assertUnordered(List<Work> work, String code) {
        assertThat(work).hasSize(code.split(";", -1).length);
        for (Work later : work) {
            assertThat(work).as("what %s follows", later).noneMatch(later::follows);
        }
    }

    /** The first wait of each is an edge between two of its statements. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a read after a write     | with s { go(a, b) }; with t { go(b, c) }
            a write after a read     | with s { go(a, b) }; with t { go(c, a) }
            a write after a write    | with s { go(a, b) }; with t { b.fill(0) }
            one shared byte          | with s { go(a[:8], b[:8]) }; with t { b.view(u8)[28:29].fill(0) }
            an upload after a read   | with s { go(a, b) }; with t { a[:] = [9] * 16 }
            memory from the pool     | with s { use x = a.copy(); go(x, b) }; with t { d = zeros(16, dtype: i32) }
            two branches that join   | with concurrent() { go(a, b); go(a, c); go(b, c) }
            two halves and the whole | with concurrent() { go(a[:8], b[:8]); go(a[:8], b[8:]); go(b, c) }
            a writer after readers   | with concurrent() { go(a, b); go(a, c); a.fill(0) }
            an edge of a graph       | graph(fn() { go(a, b); go(b, c) })()
            a graph after other work | with s { go(a, b) }; with t { graph(fn() => go(b, c))() }
            other work after a graph | with s { graph(fn() => go(a, b))() }; with t { a.fill(0) }
            """)
    void eachEdgeIsNeeded(String what, String code) {
        String inOrder = contentsAfter(code.replaceAll("with \\S+", "if true"), schedule::holdBack);
        assertThat(contentsAfter(code, schedule::holdBack)).isEqualTo(inOrder);
        assertThat(contentsAfter(code, () -> schedule.drop(0))).isNotEqualTo(inOrder);
    }

    private List<Work> queuedBy(String code) {
        run(code, schedule::holdBack);
        return schedule.log();
    }

    private String contentsAfter(String code, Runnable order) {
        run(code, order);
        return context.eval("gleba", "str(contents())").asString();
    }

    private void run(String code, Runnable order) {
        Value body = context.eval("gleba", "fn() { " + code + " }");
        schedule.holdBack();
        context.eval("gleba", "reset()");
        order.run();
        body.executeVoid();
    }
}
