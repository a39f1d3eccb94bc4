package org.gleba.interop.graphics.path;

import java.lang.foreign.Arena;
import java.util.Map;
import org.gleba.interop.gl.bindings.GlPaths;
import org.gleba.interop.gl.shader.ShaderProgram;
import org.gleba.interop.gl.shader.Stage;
import org.gleba.interop.gpu.Graphics;

/** The fragment shader that colours paths. A context has one. */
final class PaintProgram {
    private static final String SOURCE = """
            #version 450
            layout(location = 0) in vec2 ramp;
            layout(location = 0) uniform bool radial;
            layout(location = 1) uniform int count;
            layout(location = 16) uniform float stops[16];
            layout(location = 32) uniform vec4 colors[16];
            out vec4 color;

            vec4 premultiplied(int i) {
              return vec4(colors[i].rgb * colors[i].a, colors[i].a);
            }

            void main() {
              float t = radial ? length(ramp) : ramp.x;
              int next = 0;
              while (next < count && stops[next] <= t) next++;
              color = colors[max(next - 1, 0)];
              if (next > 0 && next < count) {
                // A transparent colour must not tint its neighbour.
                float part = (t - stops[next - 1]) / (stops[next] - stops[next - 1]);
                color = mix(premultiplied(next - 1), premultiplied(next), part);
                if (color.a > 0) color.rgb /= color.a;
              }
            }
            """;

    private static final int RAMP = 0;
    private static final int RADIAL = 0;
    private static final int COUNT = 1;
    private static final int STOPS = 16;
    private static final int COLORS = 32;

    private final ShaderProgram program;

    PaintProgram(Graphics graphics) {
        program = graphics.call(() -> ShaderProgram.generated(graphics.session(), Map.of(Stage.FRAGMENT, SOURCE)));
        graphics.track(this, program::close);
    }

    /** On the OpenGL thread. */
    void use(Paint paint, Arena arena) {
        int name = program.name();
        int count = paint.stops.length;
        program.use();
        GlPaths.glProgramUniform1i(name, RADIAL, paint.radial ? 1 : 0);
        GlPaths.glProgramUniform1i(name, COUNT, count);
        GlPaths.glProgramUniform1fv(name, STOPS, count, PathObjects.floats(arena, paint.stops));
        GlPaths.glProgramUniform4fv(name, COLORS, count, PathObjects.floats(arena, paint.colors));
        GlPaths.glProgramPathFragmentInputGenNV(
                name, RAMP, GlPaths.GL_OBJECT_LINEAR_NV, 2, PathObjects.floats(arena, paint.ramp));
    }
}
