package org.gleba.interop.gl.shader;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.GlShaders;
import org.gleba.interop.gl.shader.outline.Layouts;
import org.gleba.interop.gl.shader.outline.Outline;

/** Has the driver work out a shader's constant expressions, each as the length of an array in a shader of its own. */
final class DriverConstants implements Layouts.Constants {
    private static final Pattern DECIMAL = Pattern.compile("0|[1-9]\\d{0,8}");

    private final GlSession session;
    private final String extensions;
    private final Outline outline;
    private final Map<String, Integer> known = new HashMap<>();

    DriverConstants(GlSession session, String extensions, Outline outline) {
        this.session = session;
        this.extensions = extensions;
        this.outline = outline;
    }

    @Override
    public int valueOf(String expression) {
        return DECIMAL.matcher(expression).matches()
                ? Integer.parseInt(expression)
                : known.computeIfAbsent(expression, this::ask);
    }

    private int ask(String expression) {
        String text = "#version 450\n" + extensions + outline.constants()
                + "layout(std430) buffer gleba_sizes { int gleba_size[int(" + expression + ") + 1]; };\n"
                + "void main() { gleba_size[0] = 1; }\n";
        int program = new Linker(session).link(Map.of(Stage.COMPUTE, text)).program();
        if (program == 0) {
            throw new GlebaError(
                    ErrorKind.COMPILE,
                    "cannot work out '" + expression + "' in a declaration of the shader",
                    "write it with numbers, macros and global constants");
        }
        long property = session.slots().set(0, GlShaders.GL_ARRAY_SIZE);
        int length = session.out(at ->
                GlShaders.glGetProgramResourceiv(program, GlShaders.GL_BUFFER_VARIABLE, 0, 1, property, 1, 0, at));
        GlShaders.glDeleteProgram(program);
        return length - 1;
    }
}
