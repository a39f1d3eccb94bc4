package org.gleba.interop.gl.shader;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.gleba.interop.csource.Token;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.GlShaders;

/**
 * Finds out whether llvmpipe cut a loop short. It gives an invocation one budget of 65,535 trips for all its loops, and
 * once that is spent, every loop ends after its first trip. So a last loop that should make two trips tells.
 */
final class LoopGuard {
    static final String EXTENSION = "#extension GL_ARB_shader_storage_buffer_object : enable";

    /** The count is read from memory, so that the compiler cannot unroll the loop. */
    static final String PRELUDE = """
            layout(std430) buffer gleba_guard { highp int gleba_trips[2]; highp int gleba_cut; };
            bool gleba_probe() { highp int left = gleba_trips[0]; highp int trace = 1;
            while (left > 0) { left--; trace += trace + 1; } if (trace != 7) { gleba_cut = 1; } return true; }
            #define discard for (bool gleba_leaving = gleba_probe(); gleba_leaving; gleba_leaving = false) discard
            #define main gleba_main
            """;

    /**
     * The idle lanes that pad a compute shader's group read 0 from any buffer, with which a loop might never end. They
     * know themselves by that, given an index that differs between lanes.
     */
    private static final String IDLE_LANES_LEAVE = "if (gleba_trips[gl_LocalInvocationIndex & 1u] == 0) return;";

    private static final int TRIPS = 2;
    private static final long CUT_OFFSET = 2L * Integer.BYTES;

    private final GlSession session;
    private final int buffer;
    private final int binding;

    /** Runs inside work, for a linked program of which some stage has the guard's text. */
    LoopGuard(GlSession session, int program) {
        this.session = session;
        binding = session.integer(GlShaders.GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS) - 1;
        int block = GlShaders.glGetProgramResourceIndex(
                program, GlShaders.GL_SHADER_STORAGE_BLOCK, session.text("gleba_guard"));
        GlShaders.glShaderStorageBlockBinding(program, block, binding);
        buffer = session.out(name -> GlShaders.glCreateBuffers(1, name));
        MemorySegment start = session.scratch(CUT_OFFSET + Integer.BYTES);
        start.copyFrom(MemorySegment.ofArray(new int[] {TRIPS, TRIPS, 0}));
        GlShaders.glNamedBufferStorage(buffer, start.byteSize(), start.address(), GlShaders.GL_DYNAMIC_STORAGE_BIT);
    }

    static boolean isNeeded(GlSession session) {
        return session.string(GlShaders.GL_RENDERER).contains("llvmpipe");
    }

    static boolean suits(List<Token> code) {
        return code.stream().anyMatch(token -> token.is("for") || token.is("while"))
                && code.stream().anyMatch(token -> token.is("main"));
    }

    /** What follows the user's text. */
    static String ending(Stage stage) {
        String first = stage == Stage.COMPUTE ? IDLE_LANES_LEAVE : "";
        return "#undef main\nvoid main() { " + first + " gleba_main(); gleba_probe(); }\n";
    }

    void bind() {
        GlShaders.glBindBufferBase(GlShaders.GL_SHADER_STORAGE_BUFFER, binding, buffer);
    }

    /** Waits for the work. */
    void requireFinished(String what) {
        session.barrier();
        if (session.out(cut -> GlShaders.glGetNamedBufferSubData(buffer, CUT_OFFSET, Integer.BYTES, cut)) != 0) {
            GlShaders.glNamedBufferSubData(buffer, CUT_OFFSET, Integer.BYTES, session.in(0));
            throw new GlebaError(
                    ErrorKind.DEVICE,
                    "the driver cut a loop of " + what + " short, so its results are wrong",
                    "llvmpipe allows a thread about 65535 trips round all its loops: spread the work over more"
                            + " threads or launches, or use another device");
        }
    }

    void close() {
        GlShaders.glDeleteBuffers(1, session.in(buffer));
    }
}
