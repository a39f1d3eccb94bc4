package org.gleba.interop.ir.build;

import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Const;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/** Applies IR operations, and works out those on constants, so that {@code B // 2} can be an array's size. */
public final class Folding {
    private Folding() {}

    public static Expr apply(Op op, Expr operand) {
        Expr folded = operand instanceof Const known ? fold(op, known, known) : null;
        return folded == null ? Exprs.apply(op, operand) : folded;
    }

    public static Expr apply(Op op, Expr left, Expr right) {
        Expr folded = null;
        if (left instanceof Const a && right instanceof Const b) {
            folded = fold(op, a, b);
        } else if (left.type() == Scalar.BOOL && (op == Op.AND || op == Op.OR)) {
            Const neutral = op == Op.AND ? Exprs.TRUE : Exprs.FALSE;
            if (left instanceof Const) {
                folded = left.equals(neutral) ? right : left;
            } else if (right instanceof Const) {
                folded = right.equals(neutral) ? left : right;
            }
        }
        return folded == null ? Exprs.apply(op, left, right) : folded;
    }

    /** Applies an operation to a value and a small number of its type. */
    public static Expr apply(Op op, Expr left, long right) {
        return apply(op, left, Exprs.constant(left.type(), right));
    }

    public static Const truth(boolean value) {
        return value ? Exprs.TRUE : Exprs.FALSE;
    }

    private static @Nullable Expr fold(Op op, Const left, Const right) {
        Scalar type = left.type();
        if (type.isFloat()) {
            return foldFloats(op, type, type.decode(left.bits()), type.decode(right.bits()));
        } else if (type == Scalar.BOOL && op == Op.NOT) {
            return Exprs.not(left);
        }
        long a = left.bits();
        long b = right.bits();
        boolean signed = type.isSigned();
        int order = signed ? Long.compare(a, b) : Long.compareUnsigned(a, b);
        int count = (int) b & (type.width() - 1);
        return switch (op) {
            case ADD -> wrapped(type, a + b);
            case SUB -> wrapped(type, a - b);
            case MUL -> wrapped(type, a * b);
            case NEG -> wrapped(type, -a);
            case ABS -> wrapped(type, signed && a < 0 ? -a : a);
            case MIN -> order <= 0 ? left : right;
            case MAX -> order >= 0 ? left : right;
            case DIV -> wrapped(type, signed ? a / b : Long.divideUnsigned(a, b));
            case REM -> wrapped(type, signed ? a % b : Long.remainderUnsigned(a, b));
            case AND -> wrapped(type, a & b);
            case OR -> wrapped(type, a | b);
            case XOR -> wrapped(type, a ^ b);
            case NOT -> wrapped(type, ~a);
            case SHL -> wrapped(type, a << count);
            case SHR -> wrapped(type, signed ? a >> count : a >>> count);
            case EQ -> truth(order == 0);
            case NE -> truth(order != 0);
            case LT -> truth(order < 0);
            case LE -> truth(order <= 0);
            default -> null;
        };
    }

    private static @Nullable Expr foldFloats(Op op, Scalar type, double a, double b) {
        return switch (op) {
            case ADD -> new Const(type, type.encode(a + b));
            case SUB -> new Const(type, type.encode(a - b));
            case MUL -> new Const(type, type.encode(a * b));
            case DIV -> new Const(type, type.encode(a / b));
            case NEG -> new Const(type, type.encode(-a));
            case EQ -> truth(a == b);
            case NE -> truth(a != b);
            case LT -> truth(a < b);
            case LE -> truth(a <= b);
            default -> null;
        };
    }

    private static Const wrapped(Scalar type, long bits) {
        return new Const(type, type.wrap(bits));
    }
}
