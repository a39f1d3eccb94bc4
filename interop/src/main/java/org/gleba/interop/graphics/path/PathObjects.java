package org.gleba.interop.graphics.path;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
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
            StringBuilder commands = new StringBuilder();
            for (byte token : tokens.toArray(ValueLayout.JAVA_BYTE)) {
                commands.append(Command.letterOf(Byte.toUnsignedInt(token)));
            }
            return Outline.of(commands.toString(), coords.toArray(ValueLayout.JAVA_FLOAT));
        }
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
