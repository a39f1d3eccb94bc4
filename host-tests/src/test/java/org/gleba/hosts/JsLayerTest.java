package org.gleba.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.File;
import java.io.IOException;
import java.util.stream.Stream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotAccess;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Gleba in an application's GraalJS. */
class JsLayerTest {
    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        Context context = Engines.context().build();
        context.eval("gleba", "install_js()");
        context.eval(Source.newBuilder("js", new File("src/test/js/cases.js")).build());
        Value cases = context.getBindings("js").getMember("cases");
        return cases.getMemberKeys().stream()
                .map(name -> dynamicTest(name, () -> cases.invokeMember(name)))
                .onClose(context::close);
    }

    @Test
    void rawValuesWorkWithoutTheLayer() {
        try (Context context = Engines.context().build()) {
            assertThat(context.eval("js", """
                            const gleba = Polyglot.eval("gleba", "gleba");
                            const twice = Polyglot.eval("gleba", "kernel twice(x: f32[]) { x[global_id.x] *= 2 }; twice");
                            const b = gleba.buffer(Float32Array.of(1, 2, 3));
                            twice(b, {threads: b.length});
                            b.read_into(new Float32Array(3)).join() + ";" + [...b];
                            """).asString()).isEqualTo("2,4,6;2,4,6");
        }
    }

    @Test
    void theLayerNeedsOnlyPolyglotAccess() {
        try (Context context =
                Context.newBuilder().allowPolyglotAccess(PolyglotAccess.ALL).build()) {
            context.eval("gleba", "install_js(); install_js()");
            assertThat(context.eval("js", "gleba.arange(4).mul(2).sum().item()").asInt())
                    .isEqualTo(12);
        }
        try (Context context = Context.create()) {
            assertThatThrownBy(() -> context.eval("gleba", "install_js()")).hasMessageContaining("polyglot access");
        }
    }
}
