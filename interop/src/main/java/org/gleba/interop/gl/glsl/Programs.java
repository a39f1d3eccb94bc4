package org.gleba.interop.gl.glsl;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.List;
import org.gleba.interop.cache.DiskCache;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.gl.bindings.GlKernels;
import org.jspecify.annotations.Nullable;

/** Makes programs from generated source, or from the binaries in the disk cache. It works on the session's thread. */
final class Programs {
    private static final int LOG_BYTES = 1 << 16;
    private static final int LOG_LINES = 6;

    private final GlSession session;
    private final DiskCache cache;
    private final boolean caches;

    Programs(GlSession session, @Nullable Path cacheFolder) {
        this.session = session;
        cache = new DiskCache(cacheFolder);
        caches = cacheFolder != null;
    }

    int build(String kernel, String source) {
        List<String> key = List.of("glsl", session.string(Gl.GL_RENDERER), session.string(Gl.GL_VERSION), source);
        int program = GlKernels.glCreateProgram();
        byte[] entry = cache.find(key);
        if (entry != null && restore(program, entry)) {
            return program;
        }
        int shader = GlKernels.glCreateShader(GlKernels.GL_COMPUTE_SHADER);
        GlKernels.glShaderSource(shader, 1, session.slots().set(0, session.text(source)), 0);
        GlKernels.glCompileShader(shader);
        GlKernels.glAttachShader(program, shader);
        GlKernels.glProgramParameteri(program, GlKernels.GL_PROGRAM_BINARY_RETRIEVABLE_HINT, 1);
        GlKernels.glLinkProgram(program);
        String log = query(program, GlKernels.GL_LINK_STATUS) == 0 ? log(program, shader) : null;
        GlKernels.glDetachShader(program, shader);
        GlKernels.glDeleteShader(shader);
        if (log != null) {
            GlKernels.glDeleteProgram(program);
            throw new GlebaError(ErrorKind.COMPILE, "the OpenGL driver cannot compile kernel " + kernel, log);
        }
        if (caches) {
            save(program, key);
        }
        return program;
    }

    /** An entry is the driver's number for the binary's format, and then the binary. */
    private void save(int program, List<String> key) {
        int length = query(program, GlKernels.GL_PROGRAM_BINARY_LENGTH);
        if (length > 0) {
            MemorySegment entry = session.scratch((long) Integer.BYTES + length);
            GlKernels.glGetProgramBinary(program, length, 0, entry.address(), entry.address() + Integer.BYTES);
            if (!session.failed()) {
                cache.store(key, entry.toArray(ValueLayout.JAVA_BYTE));
            }
        }
    }

    /** A driver may refuse any binary. */
    private boolean restore(int program, byte[] stored) {
        MemorySegment entry = session.scratch(stored.length).copyFrom(MemorySegment.ofArray(stored));
        int format = entry.get(ValueLayout.JAVA_INT, 0);
        GlKernels.glProgramBinary(program, format, entry.address() + Integer.BYTES, stored.length - Integer.BYTES);
        return !session.failed() && query(program, GlKernels.GL_LINK_STATUS) != 0;
    }

    private int query(int program, int name) {
        GlKernels.glGetProgramiv(program, name, session.slots().set(0, 0));
        return session.slots().getInt(0);
    }

    private String log(int program, int shader) {
        MemorySegment text = session.scratch(LOG_BYTES).fill((byte) 0);
        GlKernels.glGetShaderInfoLog(shader, LOG_BYTES, 0, text.address());
        String compiling = text.getString(0);
        GlKernels.glGetProgramInfoLog(program, LOG_BYTES, 0, text.address());
        List<String> errors = compiling
                .lines()
                .filter(line -> line.contains("error"))
                .limit(LOG_LINES)
                .toList();
        return String.join(
                "\n",
                errors.isEmpty() ? text.getString(0).lines().limit(LOG_LINES).toList() : errors);
    }
}
