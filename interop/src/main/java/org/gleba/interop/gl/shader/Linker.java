package org.gleba.interop.gl.shader;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.function.LongConsumer;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.GlShaders;
import org.jspecify.annotations.Nullable;

/** Compiles and links text. It runs inside a session's work. */
final class Linker {
    /** What the driver said of one stage, or of linking if there is none. */
    record Report(boolean failed, @Nullable Stage stage, String log) {}

    /** The program is 0 if it failed. */
    record Result(int program, Report report) {}

    private final GlSession session;

    Linker(GlSession session) {
        this.session = session;
    }

    Result link(Map<Stage, String> stages) {
        int program = GlShaders.glCreateProgram();
        Report report = attachAndLink(program, stages);
        if (report.failed()) {
            GlShaders.glDeleteProgram(program);
        }
        return new Result(report.failed() ? 0 : program, report);
    }

    private Report attachAndLink(int program, Map<Stage, String> stages) {
        for (Map.Entry<Stage, String> stage : stages.entrySet()) {
            Report report = compile(stage.getKey(), stage.getValue(), program);
            if (report.failed()) {
                return report;
            }
        }
        GlShaders.glLinkProgram(program);
        if (session.out(status -> GlShaders.glGetProgramiv(program, GlShaders.GL_LINK_STATUS, status)) != 0) {
            return new Report(false, null, "");
        }
        int length = session.out(at -> GlShaders.glGetProgramiv(program, GlShaders.GL_INFO_LOG_LENGTH, at));
        return new Report(true, null, log(length, text -> GlShaders.glGetProgramInfoLog(program, length, 0, text)));
    }

    /** The shader lasts as long as the program, which is 0 if only the report is wanted. */
    Report compile(Stage stage, String text, int program) {
        int shader = GlShaders.glCreateShader(
                switch (stage) {
                    case VERTEX -> GlShaders.GL_VERTEX_SHADER;
                    case GEOMETRY -> GlShaders.GL_GEOMETRY_SHADER;
                    case FRAGMENT -> GlShaders.GL_FRAGMENT_SHADER;
                    case COMPUTE -> GlShaders.GL_COMPUTE_SHADER;
                });
        GlShaders.glShaderSource(shader, 1, session.slots().set(0, session.text(text)), 0);
        GlShaders.glCompileShader(shader);
        boolean failed = session.out(at -> GlShaders.glGetShaderiv(shader, GlShaders.GL_COMPILE_STATUS, at)) == 0;
        int length = session.out(at -> GlShaders.glGetShaderiv(shader, GlShaders.GL_INFO_LOG_LENGTH, at));
        String log = log(length, into -> GlShaders.glGetShaderInfoLog(shader, length, 0, into));
        if (program != 0) {
            GlShaders.glAttachShader(program, shader);
        }
        GlShaders.glDeleteShader(shader);
        return new Report(failed, stage, log);
    }

    private String log(int length, LongConsumer reader) {
        if (length <= 1) {
            return "";
        }
        MemorySegment text = session.scratch(length);
        reader.accept(text.address());
        return text.getString(0);
    }
}
