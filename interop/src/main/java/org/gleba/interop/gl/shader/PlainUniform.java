package org.gleba.interop.gl.shader;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.foreign.ShaderType;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.GlShaders;

/** A uniform that is in no block. Its bytes have no padding, and a matrix's columns follow each other. */
final class PlainUniform {
    private final GlSession session;
    private final int program;
    private final long size;
    private final List<Run> runs = new ArrayList<>();

    /** Scalars, vectors or matrices that one call sets. */
    private record Run(String path, ShaderType.Numeric type, int location, int count, long offset) {}

    PlainUniform(GlSession session, int program, String name, ShaderType type) {
        this.session = session;
        this.program = program;
        size = type.size();
        if (size > ShaderProgram.MAX_UNIFORM_BYTES) {
            throw ShaderProgram.tooLarge(name);
        }
        find(name, type, 0);
    }

    private void find(String path, ShaderType type, long offset) {
        switch (type) {
            case ShaderType.Numeric one -> add(path, one, 1, offset);
            case ShaderType.Array(ShaderType.Numeric element, int length, long _) -> add(path, element, length, offset);
            case ShaderType.Array array -> {
                for (int i = 0; i < array.length(); i++) {
                    find(path + "[" + i + "]", array.element(), offset + i * array.stride());
                }
            }
            case ShaderType.Struct struct -> {
                for (ShaderType.Field field : struct.fields()) {
                    find(path + "." + field.name(), field.type(), offset + field.offset());
                }
            }
            case ShaderType.Opaque _ -> throw new IllegalArgumentException(path + " holds no numbers");
        }
    }

    private void add(String path, ShaderType.Numeric type, int count, long offset) {
        int location = location(path);
        if (location >= 0) {
            runs.add(new Run(path, type, location, count, offset));
        }
    }

    private int location(String path) {
        return GlShaders.glGetUniformLocation(program, session.text(path));
    }

    boolean isActive() {
        return !runs.isEmpty();
    }

    /** The bytes at that address. OpenGL ignores the elements of an array that lie past the last one in use. */
    void set(long address) {
        for (Run run : runs) {
            UniformCalls.set(run.type(), program, run.location(), run.count(), address + run.offset());
        }
    }

    MemorySegment read() {
        MemorySegment bytes = Arena.ofAuto().allocate(size, Long.BYTES);
        for (Run run : runs) {
            for (int i = 0; i < run.count(); i++) {
                int location = i == 0 ? run.location() : location(run.path() + "[" + i + "]");
                if (location >= 0) {
                    long at = bytes.address() + run.offset() + i * run.type().size();
                    UniformCalls.get(run.type(), program, location, at);
                }
            }
        }
        return bytes;
    }
}
