package org.gleba.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.Test;

class ThreeHostsTest {
    @Test
    void oneBufferPassesThroughThemAllWithoutACopy() {
        try (Context context = Engines.context().build()) {
            context.eval("gleba", "install_js()");
            Value step = context.eval("gleba", """
                    kernel step(b: i32[], digit: i32) { b[global_id.x] = b[global_id.x] * 10 + digit }
                    step
                    """);
            Value python = context.eval("python", "import gleba; lambda step, b: (step(b, 5, threads=len(b)), b)[1]");
            Value js = context.eval("js", "(step, b) => (step(b, 6, {threads: b.length}), b)");
            Value buffer = context.eval("gleba", "buffer").execute((Object) new int[] {1, 2, 3});
            String counts = "[context().stats.allocations, context().stats.transfers, context().stats.copies]";
            String before = context.eval("gleba", "str(" + counts + ")").asString();

            step.execute(buffer, 4, Map.of("threads", 3));
            Value returned = js.execute(step, python.execute(step, buffer));

            assertThat(context.eval("gleba", "str(" + counts + ")").asString()).isEqualTo(before);
            assertThat(returned).isEqualTo(buffer);
            int[] result = new int[3];
            buffer.invokeMember("read_into", (Object) result);
            assertThat(result).containsExactly(1456, 2456, 3456);
        }
    }
}
