package org.gleba.interop.graphics;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.gl.bindings.GlDrawing;
import org.gleba.interop.gl.shader.ShaderProgram;
import org.gleba.interop.gl.shader.Stage;
import org.gleba.interop.gpu.Graphics;
import org.gleba.interop.gpu.Revision;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a draw from fetching beyond its attributes. All of it runs inside GL work.
 *
 * <p>A compute shader looks at the indices. At first the host waits for its verdict, and remembers it until the buffer
 * is written. For a buffer that keeps changing nothing waits: the shader cancels an indirect draw, and the error comes
 * at a later use of the canvas, or when the context syncs.
 */
final class IndexGuard {
    private static final String SHADER = """
            #version 450
            layout(local_size_x = 256) in;
            layout(std430, binding = 0) readonly buffer Indices { uint words[]; };
            layout(std430, binding = 1) writeonly buffer Command { uint drawn; };
            layout(std430, binding = 2) writeonly buffer Verdict { uint failed; uint culprit; uint rows; };
            layout(location = 0) uniform uint start;
            layout(location = 1) uniform uint count;
            layout(location = 2) uniform uint width;
            layout(location = 3) uniform uint limit;
            layout(location = 4) uniform bool restart;
            layout(location = 5) uniform bool has_sign;
            void main() {
                if (gl_GlobalInvocationID.x >= count) return;
                uint bit = (start + gl_GlobalInvocationID.x) * width;
                uint spare = 32u - width;
                uint top = words[bit / 32u] >> (bit % 32u) << spare;
                uint index = has_sign ? uint(int(top) >> spare) : top >> spare;
                if (index >= limit && !(restart && top == ~0u << spare)) {
                    drawn = 0u;
                    culprit = index;
                    rows = limit;
                    failed = has_sign ? 2u : 1u;
                }
            }
            """;

    private static final int GROUP = 256;
    private static final int SIGNED = 2;

    /** Few enough for any driver's groups and storage blocks. */
    private static final int INDICES_AT_ONCE = 1 << 22;

    private static final int MOST_WAITS = 8;
    private static final int COMMAND_BYTES = 5 * Integer.BYTES;
    private static final int VERDICT_BYTES = 3 * Integer.BYTES;
    private static final int MAPPED = GlDrawing.GL_MAP_READ_BIT
            | GlDrawing.GL_MAP_WRITE_BIT
            | GlDrawing.GL_MAP_PERSISTENT_BIT
            | GlDrawing.GL_MAP_COHERENT_BIT;

    private final Graphics graphics;
    private final GlSession session;
    private final Runnable settler = this::settle;

    /** For each buffer's memory, the checks that the host has waited for and that passed. */
    private final Map<Object, List<Passed>> passed = new WeakHashMap<>();

    private @Nullable ShaderProgram program;
    private int command;
    private int verdictBuffer;
    private MemorySegment verdict = MemorySegment.NULL;
    private boolean pending;

    /** A verdict that has come in, and has not been raised. */
    private @Nullable GlebaError unreported;

    private record Passed(Revision contents, long first, int count, boolean restart, int rows) {
        boolean covers(Passed other) {
            return other.contents.isStill(contents)
                    && first <= other.first
                    && first + count >= other.first + other.count
                    && restart == other.restart
                    && rows <= other.rows;
        }
    }

    IndexGuard(Graphics graphics) {
        this.graphics = graphics;
        session = graphics.session();
    }

    /** Gives the buffer from which the draw must take its numbers, or 0 if the indices are known to be good. */
    int check(Indices indices, int instances) {
        VertexFeed shortest = indices.shortest();
        if (shortest == null) {
            return 0;
        }
        int rows = (int) Math.min(shortest.length(), Integer.MAX_VALUE);
        Passed wanted =
                new Passed(Revision.of(indices.buffer()), indices.first(), indices.count(), indices.restart(), rows);
        List<Passed> known = passed.computeIfAbsent(Revision.memoryOf(indices.buffer()), _ -> new ArrayList<>());
        for (Passed earlier : known) {
            if (earlier.covers(wanted)) {
                return 0;
            }
        }
        // A command counts the indices before its first in 32 bits.
        boolean waits = known.size() < MOST_WAITS || rows == 0 || indices.offset() > Integer.MAX_VALUE;
        if (waits) {
            settle();
        }
        dispatch(indices, instances, rows);
        if (!waits) {
            pending = true;
            graphics.checkAtSync(settler);
            return command;
        }
        unreported = awaitVerdict("the attribute '" + shortest.name() + "'", null);
        settle();
        if (known.size() < MOST_WAITS) {
            known.add(wanted);
        }
        return 0;
    }

    private void dispatch(Indices indices, int instances, int rows) {
        ShaderProgram checker = prepare();
        int size = indices.type().size();
        MemorySegment numbers = session.scratch(COMMAND_BYTES);
        numbers.copyFrom(
                MemorySegment.ofArray(new int[] {indices.count(), instances, (int) (indices.offset() / size), 0, 0}));
        GlDrawing.glNamedBufferSubData(command, 0, COMMAND_BYTES, numbers.address());
        checker.use();
        GlDrawing.glBindBufferRange(GlDrawing.GL_SHADER_STORAGE_BUFFER, 1, command, 0, COMMAND_BYTES);
        GlDrawing.glBindBufferRange(GlDrawing.GL_SHADER_STORAGE_BUFFER, 2, verdictBuffer, 0, VERDICT_BYTES);
        for (long done = 0; done < indices.count(); done += INDICES_AT_ONCE) {
            int count = (int) Math.min(INDICES_AT_ONCE, indices.count() - done);
            long offset = indices.offset() + done * size;
            int before = (int) (offset % UniformFeed.STORAGE_ALIGNMENT);
            int bytes = Math.ceilDiv(before + count * size, Integer.BYTES) * Integer.BYTES;
            GlDrawing.glBindBufferRange(
                    GlDrawing.GL_SHADER_STORAGE_BUFFER, 0, indices.loan().name(), offset - before, bytes);
            int[] uniforms = {
                before / size,
                count,
                size * Byte.SIZE,
                rows,
                indices.restart() ? 1 : 0,
                indices.type().isSigned() ? 1 : 0
            };
            for (int location = 0; location < uniforms.length; location++) {
                GlDrawing.glProgramUniform1ui(checker.name(), location, uniforms[location]);
            }
            GlDrawing.glDispatchCompute(Math.ceilDiv(count, GROUP), 1, 1);
        }
        session.barrier();
        session.check("check the indices");
    }

    @SuppressWarnings("restricted")
    private ShaderProgram prepare() {
        if (program == null) {
            command = session.out(out -> GlDrawing.glCreateBuffers(1, out));
            verdictBuffer = session.out(out -> GlDrawing.glCreateBuffers(1, out));
            GlDrawing.glNamedBufferStorage(command, COMMAND_BYTES, 0, GlDrawing.GL_DYNAMIC_STORAGE_BIT);
            GlDrawing.glNamedBufferStorage(verdictBuffer, VERDICT_BYTES, 0, MAPPED);
            long address = GlDrawing.glMapNamedBufferRange(verdictBuffer, 0, VERDICT_BYTES, MAPPED);
            session.check("check the indices");
            verdict =
                    MemorySegment.ofAddress(address).reinterpret(VERDICT_BYTES).fill((byte) 0);
            program = ShaderProgram.generated(session, Map.of(Stage.COMPUTE, SHADER));
        }
        return program;
    }

    /** Raises the error of an earlier draw if the device has come to it. */
    void poll() {
        if (pending && word(0) != 0) {
            settle();
        }
    }

    /** Waits for the verdicts on earlier draws, if any are out, and raises a bad one. */
    void settle() {
        collect();
        GlebaError failure = unreported;
        unreported = null;
        if (failure != null) {
            throw failure;
        }
    }

    private void collect() {
        if (pending) {
            pending = false;
            unreported = awaitVerdict(
                    "an earlier draw's attribute",
                    "that draw was left out; indices that keep changing are checked on the device");
        }
    }

    private @Nullable GlebaError awaitVerdict(String attribute, @Nullable String hint) {
        Gl.glFinish();
        if (word(0) == 0) {
            return null;
        }
        String index = word(0) == SIGNED ? Integer.toString(word(1)) : Integer.toUnsignedString(word(1));
        int rows = word(2);
        verdict.fill((byte) 0);
        return new GlebaError(
                ErrorKind.INDEX,
                "the index " + index + " is out of range for " + attribute + " of " + rows + " rows",
                hint);
    }

    private int word(int position) {
        return verdict.getAtIndex(ValueLayout.JAVA_INT, position);
    }

    void delete() {
        collect();
        if (program != null) {
            program.close();
        }
        GlDrawing.glDeleteBuffers(1, session.in(command));
        GlDrawing.glDeleteBuffers(1, session.in(verdictBuffer));
    }
}
