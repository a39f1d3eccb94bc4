package org.gleba.interop.graphics.path;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import org.gleba.interop.gl.bindings.GlPaths;

/** Moves outlines to and from the driver's path objects. All of it runs on the OpenGL thread. */
final class PathObjects {
    private PathObjects() {}

    static void write(int path, Outline outline) {
        try (Arena arena = Arena.ofConfined()) {
            // The driver takes SVG's letters for its tokens.
            long commands = arena.allocateFrom(outline.commands()).address();
            float[] coords = outline.coords();
            GlPaths.glPathCommandsNV(
                    path,
                    outline.commands().length(),
                    commands,
                    coords.length,
                    GlPaths.GL_FLOAT,
                    floats(arena, coords));
        }
    }

    static Outline read(int path) {
        try (Arena arena = Arena.ofConfined()) {
            int commandCount = integer(arena, path, GlPaths.GL_PATH_COMMAND_COUNT_NV);
            if (commandCount == 0) {
                return Outline.join(List.of());
            }
            MemorySegment tokens = arena.allocate(commandCount);
            MemorySegment coords =
                    arena.allocate(ValueLayout.JAVA_FLOAT, integer(arena, path, GlPaths.GL_PATH_COORD_COUNT_NV));
            GlPaths.glGetPathCommandsNV(path, tokens.address());
            GlPaths.glGetPathCoordsNV(path, coords.address());
            return decode(tokens.toArray(ValueLayout.JAVA_BYTE), coords.toArray(ValueLayout.JAVA_FLOAT));
        }
    }

    /** The driver may give an arc as one of four commands that have its flags in their tokens. */
    static Outline decode(byte[] tokens, float[] coords) {
        StringBuilder commands = new StringBuilder();
        FloatBuffer numbers = FloatBuffer.allocate(coords.length + 2 * tokens.length);
        int next = 0;
        for (byte token : tokens) {
            int arc = token - GlPaths.GL_SMALL_CCW_ARC_TO_NV;
            if (arc >= 0 && arc < 8) {
                // Its bits, from the lowest: relative, clockwise, large.
                commands.append((arc & 1) == 0 ? 'A' : 'a');
                numbers.put(coords, next, 3)
                        .put(arc >> 2)
                        .put((arc & 2) == 0 ? 1 : 0)
                        .put(coords, next + 3, 2);
                next += 5;
            } else {
                char letter = Command.letterOf(Byte.toUnsignedInt(token));
                int count = Objects.requireNonNull(Command.of(letter)).numbers();
                commands.append(letter);
                numbers.put(coords, next, count);
                next += count;
            }
        }
        return Outline.of(commands.toString(), Arrays.copyOf(numbers.array(), numbers.position()));
    }

    /** The outline that {@code fill} leaves in a path object, which lives no longer than this call. */
    static Outline compute(IntConsumer fill) {
        int result = GlPaths.glGenPathsNV(1);
        try {
            fill.accept(result);
            return read(result);
        } finally {
            GlPaths.glDeletePathsNV(result, 1);
        }
    }

    static Outline transformed(int path, Affine matrix) {
        try (Arena arena = Arena.ofConfined()) {
            long values = floats(arena, matrix.toArray());
            return compute(result -> GlPaths.glTransformPathNV(result, path, GlPaths.GL_AFFINE_2D_NV, values));
        }
    }

    static long floats(Arena arena, float[] values) {
        return arena.allocateFrom(ValueLayout.JAVA_FLOAT, values).address();
    }

    static long ints(Arena arena, int[] values) {
        return arena.allocateFrom(ValueLayout.JAVA_INT, values).address();
    }

    /** The floats that {@code query} writes at the address that it is given. */
    static float[] query(int count, LongConsumer query) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment answer = arena.allocate(ValueLayout.JAVA_FLOAT, count);
            query.accept(answer.address());
            return answer.toArray(ValueLayout.JAVA_FLOAT);
        }
    }

    private static int integer(Arena arena, int path, int parameter) {
        MemorySegment answer = arena.allocate(ValueLayout.JAVA_INT);
        GlPaths.glGetPathParameterivNV(path, parameter, answer.address());
        return answer.get(ValueLayout.JAVA_INT, 0);
    }
}
