package org.gleba.interop.graphics;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ShaderType;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.base.GlTypes;
import org.gleba.interop.gl.bindings.GlDrawing;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Loan;
import org.gleba.interop.gpu.Shapes;
import org.gleba.interop.gpu.Views;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.ir.VectorType;

/** How OpenGL fetches one attribute from a buffer, whose dtype and shape have been checked against it. */
final class VertexFeed {
    private final Draw.Rows rows;
    private final ShaderType.Numeric element;
    private final Scalar given;

    /** One for each column of each element. */
    private final int locations;

    private final int components;
    private final int columnBytes;
    private final Loan loan;

    VertexFeed(Draw.Rows rows) {
        this.rows = rows;
        Buffer buffer = rows.buffer();
        ShaderType type = rows.attribute().type();
        element = element(type);
        locations = (int) (type.count() / element.rows());
        given = switch (buffer.dtype()) {
            case Scalar scalar -> scalar;
            case VectorType vector -> vector.element();
            case StructType _ -> throw mismatch("an attribute takes numbers or vectors");
        };
        requireConvertible();
        components = components(buffer, type);
        columnBytes = buffer.dtype() instanceof VectorType vector ? vector.size() : components * given.size();
        loan = Loan.rows(element.columns() == 1 ? buffer : byColumns(buffer));
    }

    static ShaderType.Numeric element(ShaderType type) {
        return type instanceof ShaderType.Array array ? element(array.element()) : (ShaderType.Numeric) type;
    }

    private void requireConvertible() {
        Scalar wanted = element.scalar();
        boolean converts = switch (wanted) {
            case F32 -> TexelFormat.isChannel(given);
            case I32, U32 ->
                given.isInteger() && given.size() <= wanted.size() && given.isSigned() == wanted.isSigned();
            default -> given == Scalar.F64 && wanted == given;
        };
        if (!converts) {
            throw mismatch("convert it with .astype(" + wanted + ")");
        }
    }

    /** How many numbers the buffer has for each column. */
    private int components(Buffer buffer, ShaderType type) {
        int axis = 1;
        boolean fits = true;
        for (ShaderType inner = type; inner instanceof ShaderType.Array array; inner = array.element()) {
            fits &= extent(buffer, axis++) == array.length();
        }
        long count;
        if (buffer.dtype() instanceof VectorType vector) {
            count = vector.lanes();
            fits &= element.columns() == 1;
        } else {
            count = buffer.rank() == axis ? 1 : extent(buffer, axis++);
            fits &= element.columns() == 1 || extent(buffer, axis++) == element.columns();
        }
        // OpenGL completes a position or a color with 0 and 1.
        boolean completed = element.rows() == 4 && element.columns() == 1 && (count == 2 || count == 3);
        if (!fits || buffer.rank() != axis || (count != element.rows() && !completed)) {
            throw mismatch("it takes a buffer with one " + type + " at each index of its first axis");
        }
        return (int) count;
    }

    private static long extent(Buffer buffer, int axis) {
        return axis < buffer.rank() ? buffer.extent(axis) : -1;
    }

    /** A script's matrices are indexed by row first. */
    private static Buffer byColumns(Buffer buffer) {
        int[] order = new int[buffer.rank()];
        Arrays.setAll(order, axis -> axis < order.length - 2 ? axis : 2 * order.length - 3 - axis);
        return Views.permute(buffer, order);
    }

    private GlebaError mismatch(String hint) {
        return new GlebaError(
                ErrorKind.TYPE,
                "the attribute '" + name() + "' is " + rows.attribute().type() + ", but its buffer is "
                        + rows.buffer().dtype() + Shapes.describe(rows.buffer().shape()),
                hint);
    }

    String name() {
        return rows.attribute().name();
    }

    long length() {
        return rows.buffer().extent(0);
    }

    boolean isPerInstance() {
        return rows.perInstance();
    }

    boolean isActive() {
        return rows.attribute().location() >= 0;
    }

    Loan loan() {
        return loan;
    }

    /** Inside GL work. Each location has the binding point of its own number. */
    void attach(int vertexArray) {
        int type = GlTypes.glType(given);
        byte scaled = (byte) (rows.scaled() && TexelFormat.canScale(given) ? 1 : 0);
        for (int i = 0; i < locations; i++) {
            int location = rows.attribute().location() + i;
            switch (element.scalar()) {
                case F32 -> GlDrawing.glVertexArrayAttribFormat(vertexArray, location, components, type, scaled, 0);
                case F64 -> GlDrawing.glVertexArrayAttribLFormat(vertexArray, location, components, type, 0);
                default -> GlDrawing.glVertexArrayAttribIFormat(vertexArray, location, components, type, 0);
            }
            GlDrawing.glVertexArrayVertexBuffer(
                    vertexArray, location, loan.name(), loan.offset() + (long) i * columnBytes, (int) loan.stride());
            GlDrawing.glVertexArrayBindingDivisor(vertexArray, location, isPerInstance() ? 1 : 0);
            GlDrawing.glEnableVertexArrayAttrib(vertexArray, location);
        }
    }

    /** A vertex array would keep a closed buffer's memory. */
    void detach(int vertexArray) {
        for (int i = 0; i < locations; i++) {
            GlDrawing.glDisableVertexArrayAttrib(vertexArray, rows.attribute().location() + i);
            GlDrawing.glVertexArrayVertexBuffer(vertexArray, rows.attribute().location() + i, 0, 0, 0);
        }
    }

    /** Inside GL work. */
    static void setConstant(Draw.Constant constant, GlSession session) {
        ShaderType type = constant.attribute().type();
        ShaderType.Numeric element = element(type);
        int size = element.scalar().size();
        MemorySegment column = session.scratch(4L * size).fill((byte) 0);
        for (int i = 0; i < type.count() / element.rows(); i++) {
            long start = offsetOf(type, i / element.columns());
            for (int row = 0; row < element.rows(); row++) {
                long from = start + element.offset(row, i % element.columns());
                MemorySegment.copy(constant.bytes(), from, column, (long) row * size, size);
            }
            int location = constant.attribute().location() + i;
            switch (element.scalar()) {
                case F64 -> GlDrawing.glVertexAttribL4dv(location, column.address());
                case I32 -> GlDrawing.glVertexAttribI4iv(location, column.address());
                case U32 -> GlDrawing.glVertexAttribI4uiv(location, column.address());
                default -> GlDrawing.glVertexAttrib4fv(location, column.address());
            }
        }
    }

    /** Of an element, counted through all of an array's axes. */
    private static long offsetOf(ShaderType type, long position) {
        if (!(type instanceof ShaderType.Array array)) {
            return 0;
        }
        long each = array.element().count() / element(type).count();
        return position / each * array.stride() + offsetOf(array.element(), position % each);
    }
}
