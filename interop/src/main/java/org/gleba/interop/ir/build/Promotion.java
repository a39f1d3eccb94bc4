package org.gleba.interop.ir.build;

import java.util.List;
import org.gleba.interop.ir.Scalar;

/** Which type an operation on several numbers works in. */
public final class Promotion {
    private Promotion() {}

    public static Scalar of(Scalar a, Scalar b) {
        if (a == b || b == Scalar.BOOL) {
            return a;
        } else if (a == Scalar.BOOL) {
            return b;
        } else if (a.isFloat() != b.isFloat()) {
            return a.isFloat() ? a : b;
        } else if (a.size() != b.size()) {
            return a.size() > b.size() ? a : b;
        }
        return a.isFloat() ? Scalar.F32 : a.unsigned();
    }

    /** The common type of scalars. A literal takes its partners' type, unless that is of a lower kind. */
    public static Scalar of(List<Value> scalars) {
        Scalar typed = Scalar.BOOL;
        Scalar literal = Scalar.BOOL;
        for (Value value : scalars) {
            if (value instanceof Value.Typed) {
                typed = of(typed, (Scalar) value.type());
            } else {
                literal = of(literal, (Scalar) value.type());
            }
        }
        return typed == Scalar.BOOL || (literal.isFloat() && !typed.isFloat()) ? literal : typed;
    }

    /** As {@link #of(List)}, but bools alone count as integers. */
    static Scalar numeric(List<Value> scalars) {
        Scalar type = of(scalars);
        return type == Scalar.BOOL ? Scalar.I32 : type;
    }

    /** As {@link #of(List)}, but integers give {@code f32}. */
    static Scalar floating(List<Value> scalars) {
        Scalar type = of(scalars);
        return type.isFloat() ? type : Scalar.F32;
    }

    /** The type that arithmetic on {@code type} is done in. */
    static Scalar working(Scalar type) {
        return type.isHalf() ? Scalar.F32 : type;
    }
}
