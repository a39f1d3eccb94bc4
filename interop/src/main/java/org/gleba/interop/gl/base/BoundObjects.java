package org.gleba.interop.gl.base;

import java.util.List;
import java.util.function.IntConsumer;
import org.gleba.interop.gl.bindings.GlState;

/** The objects that are bound in the current context. */
final class BoundObjects {
    private static final List<Point> BUFFER_POINTS = List.of(
            new Point(GlState.GL_ARRAY_BUFFER, GlState.GL_ARRAY_BUFFER_BINDING),
            new Point(GlState.GL_PIXEL_PACK_BUFFER, GlState.GL_PIXEL_PACK_BUFFER_BINDING),
            new Point(GlState.GL_PIXEL_UNPACK_BUFFER, GlState.GL_PIXEL_UNPACK_BUFFER_BINDING),
            new Point(GlState.GL_DRAW_INDIRECT_BUFFER, GlState.GL_DRAW_INDIRECT_BUFFER_BINDING),
            new Point(GlState.GL_QUERY_BUFFER, GlState.GL_QUERY_BUFFER_BINDING));

    private static final List<Table> BUFFER_TABLES = List.of(
            new Table(
                    new Point(GlState.GL_SHADER_STORAGE_BUFFER, GlState.GL_SHADER_STORAGE_BUFFER_BINDING),
                    GlState.GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS,
                    GlState.GL_SHADER_STORAGE_BUFFER_START,
                    GlState.GL_SHADER_STORAGE_BUFFER_SIZE),
            new Table(
                    new Point(GlState.GL_UNIFORM_BUFFER, GlState.GL_UNIFORM_BUFFER_BINDING),
                    GlState.GL_MAX_UNIFORM_BUFFER_BINDINGS,
                    GlState.GL_UNIFORM_BUFFER_START,
                    GlState.GL_UNIFORM_BUFFER_SIZE),
            new Table(
                    new Point(GlState.GL_ATOMIC_COUNTER_BUFFER, GlState.GL_ATOMIC_COUNTER_BUFFER_BINDING),
                    GlState.GL_MAX_ATOMIC_COUNTER_BUFFER_BINDINGS,
                    GlState.GL_ATOMIC_COUNTER_BUFFER_START,
                    GlState.GL_ATOMIC_COUNTER_BUFFER_SIZE));

    /** Unbinding a unit's texture unbinds those of every kind. */
    private static final int[] TEXTURE_BINDINGS = {
        GlState.GL_TEXTURE_BINDING_1D,
        GlState.GL_TEXTURE_BINDING_2D,
        GlState.GL_TEXTURE_BINDING_3D,
        GlState.GL_TEXTURE_BINDING_1D_ARRAY,
        GlState.GL_TEXTURE_BINDING_2D_ARRAY,
        GlState.GL_TEXTURE_BINDING_RECTANGLE,
        GlState.GL_TEXTURE_BINDING_BUFFER,
        GlState.GL_TEXTURE_BINDING_CUBE_MAP,
        GlState.GL_TEXTURE_BINDING_CUBE_MAP_ARRAY,
        GlState.GL_TEXTURE_BINDING_2D_MULTISAMPLE,
        GlState.GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY
    };

    private final StateReader read;

    /** Where a buffer is bound, and the question that tells which. */
    private record Point(int target, int binding) {}

    /** Numbered points, with the questions that tell how many there are and what range each has. */
    private record Table(Point point, int count, int start, int size) {}

    BoundObjects(StateReader read) {
        this.read = read;
    }

    /** Unbinds what would be in the way, and adds the steps that bind all again, in their order. */
    void setAside(List<Runnable> undo) {
        unbind(GlState.GL_CURRENT_PROGRAM, GlState::glUseProgram, undo);
        unbind(GlState.GL_VERTEX_ARRAY_BINDING, GlState::glBindVertexArray, undo);
        unbind(
                GlState.GL_DRAW_FRAMEBUFFER_BINDING,
                name -> GlState.glBindFramebuffer(GlState.GL_DRAW_FRAMEBUFFER, name),
                undo);
        unbind(
                GlState.GL_READ_FRAMEBUFFER_BINDING,
                name -> GlState.glBindFramebuffer(GlState.GL_READ_FRAMEBUFFER, name),
                undo);
        for (Point point : BUFFER_POINTS) {
            unbind(point, undo);
        }
        for (Table table : BUFFER_TABLES) {
            note(table, undo);
            // Binding to a numbered point binds to this one too.
            unbind(table.point, undo);
        }
    }

    private void unbind(Point point, List<Runnable> undo) {
        unbind(point.binding, name -> GlState.glBindBuffer(point.target, name), undo);
    }

    private void unbind(int binding, IntConsumer bind, List<Runnable> undo) {
        int name = read.integer(binding);
        bind.accept(0);
        undo.add(() -> bind.accept(name));
    }

    private void note(Table table, List<Runnable> undo) {
        int target = table.point.target;
        int count = read.integer(table.count);
        undo.add(() -> GlState.glBindBuffersBase(target, 0, count, 0));
        for (int i = 0; i < count; i++) {
            int index = i;
            int buffer = read.integer(table.point.binding, index);
            if (buffer != 0) {
                long start = read.wideInteger(table.start, index);
                long size = read.wideInteger(table.size, index);
                undo.add(
                        size == 0
                                ? () -> GlState.glBindBufferBase(target, index, buffer)
                                : () -> GlState.glBindBufferRange(target, index, buffer, start, size));
            }
        }
    }

    /** Adds the steps that bind again what the texture unit and the image unit of that number have now. */
    void noteUnit(int unit, List<Runnable> undo) {
        undo.add(() -> GlState.glBindTextureUnit(unit, 0));
        for (int binding : TEXTURE_BINDINGS) {
            int texture = read.integer(binding, unit);
            if (texture != 0) {
                undo.add(() -> GlState.glBindTextureUnit(unit, texture));
            }
        }
        int sampler = read.integer(GlState.GL_SAMPLER_BINDING, unit);
        undo.add(() -> GlState.glBindSampler(unit, sampler));
        if (unit < read.integer(GlState.GL_MAX_IMAGE_UNITS)) {
            noteImage(unit, undo);
        }
    }

    private void noteImage(int unit, List<Runnable> undo) {
        int texture = read.integer(GlState.GL_IMAGE_BINDING_NAME, unit);
        int level = read.integer(GlState.GL_IMAGE_BINDING_LEVEL, unit);
        byte layered = (byte) read.integer(GlState.GL_IMAGE_BINDING_LAYERED, unit);
        int layer = read.integer(GlState.GL_IMAGE_BINDING_LAYER, unit);
        int access = read.integer(GlState.GL_IMAGE_BINDING_ACCESS, unit);
        int format = read.integer(GlState.GL_IMAGE_BINDING_FORMAT, unit);
        undo.add(() -> GlState.glBindImageTexture(unit, texture, level, layered, layer, access, format));
    }
}
