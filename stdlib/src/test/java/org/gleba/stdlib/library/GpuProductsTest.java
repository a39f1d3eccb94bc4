package org.gleba.stdlib.library;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.Test;

/** matmul chooses these kernels only on a GPU, so the conformance suite does not reach them without one. */
class GpuProductsTest {
    @Test
    void theKernelsForGpusAreRightOnTheBuiltInDevice() throws IOException {
        String script = text("product_kernels.gleba") + text("gpu_products.gleba");
        try (Context context = Context.create("gleba")) {
            assertThat(context.eval("gleba", script).asInt()).isEqualTo(4);
        }
    }

    private static String text(String name) throws IOException {
        try (InputStream in = GpuProductsTest.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
