package org.gleba.interop.gl.shader.outline;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ShaderType;
import org.gleba.interop.ir.Scalar;

/** Lays declarations out by one of GLSL's sets of rules. */
public final class Layouts {
    /** What std140 rounds arrays and structs up to. */
    private static final int VEC4 = 16;

    public enum Rules {
        STD140,
        STD430,
        /** With no padding, as the functions that set plain uniforms take them. */
        TIGHT
    }

    /** Gives the value of a constant expression. */
    public interface Constants {
        int valueOf(String expression);
    }

    private record Laid(ShaderType type, int alignment) {}

    private final Rules rules;
    private final Constants constants;

    public Layouts(Rules rules, Constants constants) {
        this.rules = rules;
        this.constants = constants;
    }

    /** A block that asks for no layout, or for the driver's choice, has been given one. */
    public static Rules rulesOf(Declaration block) {
        boolean chosen = block.is("std140") || block.is("shared") || block.is("packed");
        return block.is("buffer") && !chosen ? Rules.STD430 : Rules.STD140;
    }

    public ShaderType of(Declaration declaration) {
        return lay(declaration, false).type();
    }

    private Laid lay(Declaration declaration, boolean inRows) {
        boolean rowMajor =
                rules != Rules.TIGHT && (declaration.is("row_major") || (inRows && !declaration.is("column_major")));
        Laid laid = declaration.members().isEmpty() ? numeric(declaration, rowMajor) : struct(declaration, rowMajor);
        for (String length : declaration.lengths().reversed()) {
            int alignment = widened(laid.alignment());
            long stride = roundUp(laid.type().size(), alignment);
            int count = length.isEmpty() ? 0 : constants.valueOf(length);
            laid = new Laid(new ShaderType.Array(laid.type(), count, stride), alignment);
        }
        return laid;
    }

    private Laid numeric(Declaration declaration, boolean rowMajor) {
        BuiltInTypes.Shape shape = BuiltInTypes.numeric(declaration.type());
        if (shape == null) {
            throw new GlebaError(
                    ErrorKind.COMPILE,
                    "no value of Gleba's can stand for '" + declaration.name() + "', a " + declaration.type()
                            + " in this place",
                    "declare samplers and images outside structs and blocks, and pass a number to choose a function");
        }
        Scalar scalar = rules == Rules.TIGHT ? asRegister(shape.scalar()) : shape.scalar();
        int part = scalar == Scalar.BOOL ? Integer.BYTES : scalar.size();
        int rows = shape.rows();
        int columns = shape.columns();
        boolean byRows = rowMajor && columns > 1;
        int lanes = byRows ? columns : rows;
        int alignment = rules == Rules.TIGHT ? part : part * (lanes == 3 ? 4 : lanes);
        if (columns == 1) {
            return new Laid(new ShaderType.Numeric(scalar, rows, 1, part, 0, (long) part * rows), alignment);
        }
        int stride = (int) roundUp((long) part * lanes, widened(alignment));
        long size = (long) stride * (byRows ? rows : columns);
        return new Laid(
                new ShaderType.Numeric(scalar, rows, columns, byRows ? stride : part, byRows ? part : stride, size),
                widened(alignment));
    }

    private static Scalar asRegister(Scalar scalar) {
        if (scalar == Scalar.BOOL || scalar.size() >= Integer.BYTES) {
            return scalar;
        }
        return scalar.isFloat() ? Scalar.F32 : scalar.isSigned() ? Scalar.I32 : Scalar.U32;
    }

    private Laid struct(Declaration declaration, boolean rowMajor) {
        List<ShaderType.Field> fields = new ArrayList<>();
        long end = 0;
        long count = 0;
        int widest = widened(1);
        for (Declaration member : declaration.members()) {
            Laid laid = lay(member, rowMajor);
            int asked = qualifier(member, "align", declaration.block() ? qualifier(declaration, "align", 1) : 1);
            long offset = roundUp(Math.max(end, qualifier(member, "offset", 0)), Math.max(laid.alignment(), asked));
            fields.add(new ShaderType.Field(member.name(), laid.type(), offset));
            end = offset + laid.type().size();
            count += laid.type().count();
            widest = Math.max(widest, laid.alignment());
        }
        long size = declaration.block() ? end : roundUp(end, widest);
        return new Laid(new ShaderType.Struct(declaration.type(), List.copyOf(fields), size, count), widest);
    }

    /** The number that {@code layout(name = ...)} gives. */
    public int qualifier(Declaration declaration, String name, int otherwise) {
        String expression = declaration.qualifiers().get(name);
        return expression == null ? otherwise : constants.valueOf(expression);
    }

    private int widened(int alignment) {
        return rules == Rules.STD140 ? Math.max(alignment, VEC4) : alignment;
    }

    private static long roundUp(long value, int multiple) {
        return Math.ceilDiv(value, multiple) * multiple;
    }
}
