package org.gleba.interop.ir.build;

import static org.gleba.interop.ir.build.Folding.apply;

import java.math.BigInteger;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/** The operators, as a device means them. They work on vectors lane by lane. */
public final class Arithmetic {
    private final Builder builder;
    private final Division division;
    private final Powers powers;
    private final Comparisons comparisons;

    public Arithmetic(Builder builder, Checks checks) {
        this.builder = builder;
        division = new Division(builder, checks);
        powers = new Powers(builder, checks);
        comparisons = new Comparisons(builder);
    }

    /** {@code place} is where to report a fault. Two vectors or structs are equal if all their numbers are. */
    public Value binary(Operator operator, Value left, Value right, @Nullable Object place) {
        boolean equality = operator == Operator.EQUAL || operator == Operator.NOT_EQUAL;
        if (equality && !(left.type() instanceof Scalar && right.type() instanceof Scalar)) {
            Expr equal = allEqual(left, right);
            return Value.of(operator == Operator.EQUAL ? equal : Exprs.not(equal));
        }
        return Lanes.map(
                builder,
                "'" + operator.symbol() + "'",
                List.of(left, right),
                scalars -> scalars(operator, scalars, place));
    }

    public Value negate(Value operand) {
        return Lanes.map(builder, "'-'", List.of(operand), scalars -> switch (scalars.getFirst()) {
            case Value.Int(BigInteger value) -> new Value.Int(value.negate());
            case Value.Real(double value) -> new Value.Real(-value);
            case Value.Choice(Var condition, Value ifTrue, Value ifFalse, int count) ->
                new Value.Choice(condition, negate(ifTrue), negate(ifFalse), count);
            case Value.Typed typed -> {
                Scalar type = Promotion.numeric(scalars);
                yield Value.of(Exprs.cast(type, apply(Op.NEG, Conversions.working(type, typed))));
            }
        });
    }

    public Value invert(Value operand) {
        return Lanes.map(builder, "'~'", List.of(operand), scalars -> {
            if (scalars.getFirst() instanceof Value.Int(BigInteger value)) {
                return new Value.Int(value.not());
            }
            Scalar type = integral("~", Promotion.of(scalars));
            return Value.of(apply(Op.NOT, Conversions.operand(type, scalars.getFirst())));
        });
    }

    private Expr allEqual(Value left, Value right) {
        int leaves = left.type().equals(right.type())
                ? left.type().leaves().size()
                : Lanes.count("'=='", List.of(left, right));
        List<Value> first = Lanes.spread(builder, left, leaves);
        List<Value> second = Lanes.spread(builder, right, leaves);
        Expr all = Exprs.TRUE;
        for (int i = 0; i < leaves; i++) {
            all = builder.share(apply(Op.AND, all, comparisons.compare(Operator.EQUAL, first.get(i), second.get(i))));
        }
        return all;
    }

    private Value scalars(Operator operator, List<Value> both, @Nullable Object place) {
        Value left = both.getFirst();
        Value right = both.getLast();
        if (operator.isComparison()) {
            return Value.of(comparisons.compare(operator, left, right));
        }
        Value folded =
                Literals.isLiteral(left) && Literals.isLiteral(right) ? Literals.binary(operator, left, right) : null;
        if (folded != null) {
            return folded;
        }
        return Value.of(
                switch (operator) {
                    case ADD -> plain(Op.ADD, Promotion.numeric(both), left, right);
                    case SUBTRACT -> plain(Op.SUB, Promotion.numeric(both), left, right);
                    case MULTIPLY -> plain(Op.MUL, Promotion.numeric(both), left, right);
                    case DIVIDE -> plain(Op.DIV, Promotion.floating(both), left, right);
                    case BIT_AND -> plain(Op.AND, integral("&", Promotion.of(both)), left, right);
                    case BIT_OR -> plain(Op.OR, integral("|", Promotion.of(both)), left, right);
                    case BIT_XOR -> plain(Op.XOR, integral("^", Promotion.of(both)), left, right);
                    case SHIFT_LEFT -> shift(Op.SHL, integral("<<", Promotion.numeric(both)), left, right);
                    case SHIFT_RIGHT -> shift(Op.SHR, integral(">>", Promotion.numeric(both)), left, right);
                    case POWER -> powers.raise(left, right, place);
                    default -> floored(operator == Operator.MODULO, Promotion.numeric(both), left, right, place);
                });
    }

    private static Expr plain(Op op, Scalar type, Value left, Value right) {
        return Exprs.cast(type, apply(op, Conversions.working(type, left), Conversions.working(type, right)));
    }

    private static Expr shift(Op op, Scalar type, Value left, Value count) {
        return apply(op, Conversions.operand(type, left), Conversions.cast(type, count));
    }

    private Expr floored(boolean modulo, Scalar type, Value left, Value right, @Nullable Object place) {
        Expr result =
                division.floored(modulo, Conversions.working(type, left), Conversions.working(type, right), place);
        return Exprs.cast(type, result);
    }

    static Scalar integral(String name, Scalar type) {
        if (type.isFloat()) {
            throw new GlebaError(ErrorKind.TYPE, "'" + name + "' takes integers, not " + type);
        }
        return type;
    }
}
