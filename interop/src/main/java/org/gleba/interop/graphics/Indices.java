package org.gleba.interop.graphics;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlTypes;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.gl.bindings.GlDrawing;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Loan;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/** The part of an index buffer that one draw uses. */
final class Indices {
    private final Buffer buffer;
    private final Loan loan;
    private final long first;
    private final int count;
    private final boolean restart;
    private final @Nullable VertexFeed shortest;

    /** {@code shortest} is the attribute with the fewest rows, if any comes from a buffer. */
    Indices(Buffer buffer, long first, int count, boolean restart, @Nullable VertexFeed shortest) {
        if (!(buffer.dtype() instanceof Scalar type && type.isInteger() && type.size() <= Integer.BYTES)) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "indices are integers of up to 32 bits, not " + buffer.dtype(),
                    "convert them with .astype(u32)");
        }
        this.buffer = buffer;
        this.first = first;
        this.count = count;
        this.restart = restart;
        this.shortest = shortest;
        loan = Loan.read(buffer);
    }

    Buffer buffer() {
        return buffer;
    }

    Loan loan() {
        return loan;
    }

    Scalar type() {
        return (Scalar) buffer.dtype();
    }

    long first() {
        return first;
    }

    int count() {
        return count;
    }

    boolean restart() {
        return restart;
    }

    @Nullable
    VertexFeed shortest() {
        return shortest;
    }

    /** Inside GL work: where the first lies in its GL buffer, in bytes. */
    long offset() {
        return loan.offset() + first * type().size();
    }

    /** Inside GL work. {@code command} is the buffer that holds the draw's numbers, or 0 to give them directly. */
    void draw(int vertexArray, Primitive mode, int instances, int command) {
        int type = GlTypes.glType(type().unsigned());
        GlDrawing.glVertexArrayElementBuffer(vertexArray, loan.name());
        if (restart) {
            Gl.glEnable(GlDrawing.GL_PRIMITIVE_RESTART_FIXED_INDEX);
        }
        if (command == 0) {
            GlDrawing.glDrawElementsInstanced(mode.code, count, type, offset(), instances);
        } else {
            GlDrawing.glBindBuffer(GlDrawing.GL_DRAW_INDIRECT_BUFFER, command);
            GlDrawing.glDrawElementsIndirect(mode.code, type, 0);
            GlDrawing.glBindBuffer(GlDrawing.GL_DRAW_INDIRECT_BUFFER, 0);
        }
        if (restart) {
            Gl.glDisable(GlDrawing.GL_PRIMITIVE_RESTART_FIXED_INDEX);
        }
        GlDrawing.glVertexArrayElementBuffer(vertexArray, 0);
    }
}
