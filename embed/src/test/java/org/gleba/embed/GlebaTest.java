package org.gleba.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gleba.embed.Refusals.assertRefused;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Map;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GlebaTest {
    private final Gleba gleba = Gleba.open("cpu");

    @AfterEach
    void close() {
        gleba.close();
    }

    @Test
    void launchesTakeTheirSizes() {
        gleba.eval("kernel mark(out: i32[,], by: i32) { out[global_id.y, global_id.x] += by }");
        Kernel mark = gleba.kernel("mark");
        DeviceBuffer out = gleba.zeros("i32", 4).reshape(2, 2);
        mark.launch(Launch.threads(1), out, 1);
        mark.launch(Launch.threads(1, 2), out, 10);
        mark.launch(Launch.grid(2).block(1, 2).stream(gleba.call("stream")), out, 100);
        assertThat(out.readInto(new int[4])).containsExactly(111, 100, 110, 100);
        assertThat(out.size()).isEqualTo(4);
        assertRefused("value", "one to three sizes", () -> mark.launch(Launch.threads(), out, 1));
        assertRefused("value", "shared", () -> mark.launch(Launch.threads(1).shared(8), out, 1));
        mark.close();
        assertRefused("closed", "kernel is closed", () -> mark.launch(Launch.threads(1), out, 1));
    }

    @Test
    void modulesGiveKernels() {
        assumeTrue(gleba.eval("\"opencl\" in str(devices())").asBoolean(), "there is no OpenCL device");
        try (Gleba opencl = Gleba.open("opencl")) {
            KernelModule module = opencl.module("kernel void set(global int* x, int v) { x[0] = v; }", "opencl");
            assertThat(module.kernels()).containsExactly("set");
            DeviceBuffer x = opencl.zeros("i32", 1);
            Kernel set = module.kernel("set");
            set.launch(Launch.threads(1), x, 6);
            assertThat(x.readInto(new int[1])).containsExactly(6);
            module.close();
            assertRefused("closed", "closed", () -> set.launch(Launch.threads(1), x, 6));
        }
    }

    @Test
    void errorsHaveAKindAndAPlace() {
        gleba.eval("\nkernel past(x: i32[]) { x[global_id.x] = 1 }");
        gleba.kernel("past").launch(Launch.threads(3), gleba.zeros("i32", 2));
        assertThatThrownBy(gleba::sync).isInstanceOfSatisfying(GlebaException.class, error -> {
            assertThat(error.kind()).isEqualTo("index");
            assertThat(error.place().orElseThrow().getStartLine()).isEqualTo(2);
        });
        assertRefused("syntax", "", () -> gleba.eval("let = 1"));
        assertRefused("name", "'absent' is neither", () -> gleba.kernel("absent"));
        assertRefused("type", "expected a kernel", () -> gleba.kernel("zeros"));
        assertRefused("type", "expected a buffer", () -> gleba.asBuffer(gleba.eval("1")));
    }

    @Test
    void closingIsSafeInAnyOrder() {
        DeviceBuffer buffer = gleba.zeros("f32", 1);
        gleba.close();
        buffer.close();
        assertRefused("closed", "closed", buffer::shape);
        assertRefused("closed", "closed", () -> gleba.eval("1"));
    }

    @Test
    void anApplicationsContextStaysOpen() {
        try (Context context = Context.create()) {
            context.eval("gleba", "let one = 1\nfn scale(x, by = 2) => x * by");
            try (Gleba session = Gleba.on(context)) {
                assertThat(session.call("scale", Map.of("by", 3), 5).asInt()).isEqualTo(15);
            }
            assertThat(context.eval("gleba", "scale(one)").asInt()).isEqualTo(2);
        }
    }
}
