package org.gleba.interop.ir;

import java.util.List;

/**
 * A scalar computation with no effects, which cannot fail. Vectors and structs never appear: they are taken apart
 * into their leaves. Expressions are trees, so a value that is needed twice goes into a {@link Var}.
 */
public sealed interface Expr {
    Scalar type();

    record Const(Scalar type, long bits) implements Expr {}

    /** A thread's own variable, assigned before it is read. {@code name} is only a hint, and may be any text. */
    record Var(int id, String name, Scalar type) implements Expr {}

    record Apply(Scalar type, Op op, List<Expr> operands) implements Expr {}

    /** Converts as {@link Scalar#cast} does. A 16-bit float is converted only to and from {@code f32}. */
    record Cast(Scalar type, Expr value) implements Expr {}

    /** The same bits as another type of the same size; neither is {@code bool}. */
    record Bitcast(Scalar type, Expr value) implements Expr {}

    /** A back end may evaluate both arms. */
    record Select(Scalar type, Expr condition, Expr ifTrue, Expr ifFalse) implements Expr {}

    /** Axis 0 is {@code x}. */
    record Position(Coordinate coordinate, int axis) implements Expr {
        @Override
        public Scalar type() {
            return Scalar.I32;
        }
    }

    enum Coordinate {
        GLOBAL_ID,
        LOCAL_ID,
        BLOCK_ID,
        BLOCK_SIZE,
        /** The threads asked for, which whole blocks may exceed. */
        GLOBAL_SIZE
    }
}
