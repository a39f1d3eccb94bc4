package org.gleba.interop.ir.build;

import static org.gleba.interop.ir.build.Folding.apply;

import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Const;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;

/** Compares scalars by their true values, whatever their types. */
final class Comparisons {
    private final Builder builder;

    Comparisons(Builder builder) {
        this.builder = builder;
    }

    Expr compare(Operator operator, Value left, Value right) {
        return switch (operator) {
            case EQUAL -> compare(Op.EQ, left, right);
            case NOT_EQUAL -> compare(Op.NE, left, right);
            case LESS -> compare(Op.LT, left, right);
            case LESS_EQUAL -> compare(Op.LE, left, right);
            case GREATER -> compare(Op.LT, right, left);
            default -> compare(Op.LE, right, left);
        };
    }

    private Expr compare(Op op, Value left, Value right) {
        if (left instanceof Value.Choice choice) {
            Value other = right instanceof Value.Choice ? Conversions.settle(right) : right;
            Value shared = other instanceof Value.Typed typed ? typed.shared(builder) : other;
            return Exprs.select(
                    choice.condition(), compare(op, choice.ifTrue(), shared), compare(op, choice.ifFalse(), shared));
        } else if (right instanceof Value.Choice choice) {
            Value shared = left instanceof Value.Typed typed ? typed.shared(builder) : left;
            return Exprs.select(
                    choice.condition(), compare(op, shared, choice.ifTrue()), compare(op, shared, choice.ifFalse()));
        } else if (left instanceof Value.Typed a && right instanceof Value.Typed b) {
            return a.type() == Scalar.BOOL && b.type() == Scalar.BOOL && (op == Op.EQ || op == Op.NE)
                    ? apply(op, a.expr(), b.expr())
                    : typed(op, number(a), number(b));
        } else if (left instanceof Value.Typed typed) {
            return withLiteral(op, typed, right, false);
        } else if (right instanceof Value.Typed typed) {
            return withLiteral(op, typed, left, true);
        }
        return holds(op, Literals.compare(left, right));
    }

    private static Expr number(Value.Typed scalar) {
        Scalar type = scalar.expr().type();
        return Exprs.cast(type == Scalar.BOOL ? Scalar.U8 : Promotion.working(type), scalar.expr());
    }

    /** Whether a comparison holds of two numbers whose difference has the sign of {@code order}. */
    private static Expr holds(Op op, double order) {
        return Folding.truth(
                switch (op) {
                    case EQ -> order == 0;
                    case NE -> order != 0;
                    case LT -> order < 0;
                    default -> order <= 0;
                });
    }

    private static Expr withLiteral(Op op, Value.Typed typed, Value literal, boolean literalFirst) {
        Expr value = number(typed);
        Scalar type = value.type();
        Expr bound;
        if (type.isFloat()) {
            bound = Exprs.cast(type, Conversions.cast(typed.expr().type(), literal));
        } else {
            double toLeast = Literals.compare(literal, new Value.Int(Literals.integer(type, type.min())));
            double toGreatest = Literals.compare(literal, new Value.Int(Literals.integer(type, type.max())));
            if (Double.isNaN(toLeast) || toLeast < 0 || toGreatest > 0) {
                return whatever(value, holds(op, literalFirst ? toLeast : -toLeast));
            } else if (literal instanceof Value.Real(double real) && real != Math.floor(real)) {
                if (op == Op.EQ || op == Op.NE) {
                    return whatever(value, Folding.truth(op == Op.NE));
                }
                Expr floor = Conversions.cast(type, new Value.Real(Math.floor(real)));
                return literalFirst ? apply(Op.LT, floor, value) : apply(Op.LE, value, floor);
            }
            bound = Conversions.cast(type, literal);
        }
        return literalFirst ? apply(op, bound, value) : apply(op, value, bound);
    }

    /** The {@code answer} for any such integer, but not as a constant: that would drop a branch, and with it its type. */
    private static Expr whatever(Expr integer, Expr answer) {
        return apply(answer.equals(Exprs.TRUE) ? Op.EQ : Op.NE, integer, integer);
    }

    private Expr typed(Op op, Expr left, Expr right) {
        Scalar type = Promotion.of(left.type(), right.type());
        if (holdsAll(type, left) && holdsAll(type, right)) {
            return apply(op, Exprs.cast(type, left), Exprs.cast(type, right));
        }
        Expr a = builder.share(left);
        Expr b = builder.share(right);
        if (type.isFloat()) {
            return integerWithFloat(op, type, a, b);
        }
        // One is signed and may be negative, in which case it is the lesser.
        boolean signedFirst = a.type().isSigned();
        Expr negative = apply(Op.LT, signedFirst ? a : b, 0);
        return decided(negative, holds(op, signedFirst ? -1 : 1), apply(op, Exprs.cast(type, a), Exprs.cast(type, b)));
    }

    /** Rounding keeps order, so only when the rounded integer equals the float must the two be compared as integers. */
    private Expr integerWithFloat(Op op, Scalar type, Expr a, Expr b) {
        boolean integerFirst = a.type().isInteger();
        Scalar integer = (integerFirst ? a : b).type();
        Expr x = builder.share(Exprs.cast(type, a));
        Expr y = builder.share(Exprs.cast(type, b));
        Expr pastGreatest = apply(Op.EQ, x, Exprs.cast(type, new Const(integer, integer.max())));
        Expr asIntegers = apply(op, Exprs.cast(integer, a), Exprs.cast(integer, b));
        Expr tie = decided(pastGreatest, holds(op, integerFirst ? -1 : 1), asIntegers);
        return Exprs.select(apply(Op.EQ, x, y), tie, apply(op, x, y));
    }

    /** The constant {@code answer} where {@code condition} holds, and otherwise {@code rest}. */
    private static Expr decided(Expr condition, Expr answer, Expr rest) {
        return answer.equals(Exprs.TRUE) ? apply(Op.OR, condition, rest) : apply(Op.AND, Exprs.not(condition), rest);
    }

    /** Whether {@code type} holds exactly every value that {@code value} may have. */
    private static boolean holdsAll(Scalar type, Expr value) {
        Scalar from = value.type();
        if (type.isFloat()) {
            return from.isFloat() || from.size() < type.size();
        }
        return type.isSigned() || !from.isSigned() || (value instanceof Const known && known.bits() >= 0);
    }
}
