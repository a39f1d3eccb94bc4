package org.gleba.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.Test;

class HostDrawingTest {
    @Test
    void pythonAndJavaScriptDrawWithTheirOwnKeywordsAndMaps() {
        try (Context context = Engines.context().allowNativeAccess(true).build()) {
            assumeTrue(context.eval("gleba", "install_js(); gl.available").asBoolean(), "needs OpenGL");
            context.eval("gleba", """
                    let vertex = "in vec2 at; void main() { gl_Position = vec4(at, 0, 1); }"
                    let fragment = "uniform vec4 tint; out vec4 color; void main() { color = tint; }"
                    """);

            String python = """
                    import gleba
                    from gleba import gl
                    program = gl.program(vertex=gleba.vertex, fragment=gleba.fragment)
                    with gl.canvas(2, 1, depth=True) as canvas:
                        canvas.clear((0, 0, 1), depth=0.75)
                        at = gleba.buffer([[0.5, 0.0]])
                        canvas.draw(program, attributes={"at": at}, uniforms={"tint": (1, 0, 0, 1)}, mode="points")
                        pixels = canvas.read()
                    pixels""";
            String js = """
                    const gl = gleba.gl;
                    const program = gl.program({vertex: gleba.eval("vertex"), fragment: gleba.eval("fragment")});
                    const canvas = gl.canvas(2, 1, {depth: true});
                    canvas.clear([0, 0, 1], {depth: 0.75});
                    const at = gleba.buffer([[0.5, 0]]);
                    canvas.draw(program, {attributes: {at}, uniforms: {tint: [1, 0, 0, 1]}, mode: "points"});
                    canvas.read({target: 0})""";

            String pixels = "[[[0, 0, 255, 255], [255, 0, 0, 255]]]";
            assertThat(context.eval("python", python).invokeMember("to_list")).hasToString(pixels);
            assertThat(context.eval("js", js).invokeMember("to_list")).hasToString(pixels);
        }
    }
}
