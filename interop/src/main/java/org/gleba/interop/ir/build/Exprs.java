package org.gleba.interop.ir.build;

import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Const;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;

/** Makes IR expressions, and folds the plainest ones so that generated code reads well. */
public final class Exprs {
    public static final Const TRUE = new Const(Scalar.BOOL, 1);
    public static final Const FALSE = new Const(Scalar.BOOL, 0);

    private Exprs() {}

    /** {@code value} as a number of any type. */
    public static Const constant(Scalar type, long value) {
        return new Const(type, type.cast(Scalar.I64, value));
    }

    public static Const i32(int value) {
        return new Const(Scalar.I32, value);
    }

    public static Const f32(float value) {
        return new Const(Scalar.F32, Scalar.F32.encode(value));
    }

    public static Expr position(Expr.Coordinate coordinate, int axis) {
        return new Expr.Position(coordinate, axis);
    }

    public static Expr apply(Op op, Expr... operands) {
        return new Expr.Apply(op.isComparison() ? Scalar.BOOL : operands[0].type(), op, List.of(operands));
    }

    public static Expr add(Expr left, Expr right) {
        if (left.type().isInteger() && left instanceof Const a && right instanceof Const b) {
            return constant(a.type(), a.bits() + b.bits());
        }
        return isInteger(left, 0) ? right : isInteger(right, 0) ? left : apply(Op.ADD, left, right);
    }

    public static Expr multiply(Expr left, Expr right) {
        if (left.type().isInteger() && left instanceof Const a && right instanceof Const b) {
            return constant(a.type(), a.bits() * b.bits());
        }
        return isInteger(left, 1) ? right : isInteger(right, 1) ? left : apply(Op.MUL, left, right);
    }

    public static Expr and(Expr left, Expr right) {
        return left.equals(TRUE) ? right : right.equals(TRUE) ? left : apply(Op.AND, left, right);
    }

    public static Expr not(Expr condition) {
        return condition instanceof Const known ? constant(Scalar.BOOL, known.bits() ^ 1) : apply(Op.NOT, condition);
    }

    public static Expr select(Expr condition, Expr ifTrue, Expr ifFalse) {
        if (condition instanceof Const known) {
            return known.bits() != 0 ? ifTrue : ifFalse;
        }
        return new Expr.Select(ifTrue.type(), condition, ifTrue, ifFalse);
    }

    /** Converts between any two scalar types. */
    public static Expr cast(Scalar type, Expr value) {
        Scalar from = value.type();
        if (from == type) {
            return value;
        } else if (value instanceof Const known) {
            return new Const(type, type.cast(from, known.bits()));
        } else if ((from.isHalf() && type != Scalar.F32) || (type.isHalf() && from != Scalar.F32)) {
            return new Expr.Cast(type, new Expr.Cast(Scalar.F32, value));
        }
        return new Expr.Cast(type, value);
    }

    public static Expr bitcast(Scalar type, Expr value) {
        if (value instanceof Const known) {
            return new Const(type, type.wrap(known.bits()));
        }
        return value.type() == type ? value : new Expr.Bitcast(type, value);
    }

    private static boolean isInteger(Expr expression, long value) {
        return expression instanceof Const known && known.type().isInteger() && known.bits() == value;
    }
}
