package org.gleba.interop.gl.base;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.gl.bindings.GlState;
import org.gleba.interop.loader.Slots;

/** Asks the current context about its state. What it does not know reads as 0. */
final class StateReader {
    private static final int MATRIX_VALUES = 16;

    private final Slots slots = new Slots(Arena.ofAuto(), MATRIX_VALUES / 2);

    int integer(int name) {
        Gl.glGetIntegerv(name, slots.set(0, 0));
        return slots.getInt(0);
    }

    int integer(int name, int index) {
        Gl.glGetIntegeri_v(name, index, slots.set(0, 0));
        return slots.getInt(0);
    }

    long wideInteger(int name, int index) {
        GlState.glGetInteger64i_v(name, index, slots.set(0, 0));
        return slots.get(0);
    }

    /** Up to four. */
    int[] integers(int name, int index) {
        Gl.glGetIntegeri_v(name, index, slots.address(0));
        return answer(4).toArray(ValueLayout.JAVA_INT);
    }

    /** Up to those of a matrix. */
    float[] floats(int name) {
        GlState.glGetFloatv(name, slots.address(0));
        return answer(MATRIX_VALUES).toArray(ValueLayout.JAVA_FLOAT);
    }

    /** Up to four. */
    float[] floats(int name, int index) {
        GlState.glGetFloati_v(name, index, slots.address(0));
        return answer(4).toArray(ValueLayout.JAVA_FLOAT);
    }

    float[] attribute(int index) {
        GlState.glGetVertexAttribfv(index, GlState.GL_CURRENT_VERTEX_ATTRIB, slots.address(0));
        return answer(4).toArray(ValueLayout.JAVA_FLOAT);
    }

    /** The address of these numbers, until the next question. */
    long addressOf(float[] values) {
        answer(values.length).copyFrom(MemorySegment.ofArray(values));
        return slots.address(0);
    }

    private MemorySegment answer(int values) {
        return MemorySegment.ofAddress(slots.address(0)).reinterpret((long) values * Integer.BYTES);
    }
}
