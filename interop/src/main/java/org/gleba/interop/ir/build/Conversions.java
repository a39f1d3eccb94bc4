package org.gleba.interop.ir.build;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Const;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;

/** Gives values types: by a cast, which always works, or by the stricter rules of a store. */
public final class Conversions {
    private final Builder builder;

    public Conversions(Builder builder) {
        this.builder = builder;
    }

    /** A value with the type that it has when it is left alone. */
    public static Value.Typed settle(Value value) {
        return value instanceof Value.Typed typed ? typed : Value.of(operand((Scalar) value.type(), value));
    }

    /** A scalar as an operand of that type. A literal has to fit it. */
    public static Expr operand(Scalar type, Value scalar) {
        return convert(type, scalar, true);
    }

    /** As {@link #operand}, in the type that arithmetic on {@code type} is done in. */
    static Expr working(Scalar type, Value scalar) {
        return Exprs.cast(Promotion.working(type), operand(type, scalar));
    }

    /** A scalar cast to that type: integers wrap, and floats saturate. */
    public static Expr cast(Scalar type, Value scalar) {
        return convert(type, scalar, false);
    }

    private static Expr convert(Scalar type, Value scalar, boolean mustFit) {
        return switch (scalar) {
            case Value.Typed typed -> Exprs.cast(type, typed.expr());
            case Value.Int(BigInteger value) -> integer(type, value, mustFit);
            case Value.Real(double value) -> real(type, value, mustFit);
            case Value.Choice choice ->
                Exprs.select(
                        choice.condition(),
                        convert(type, choice.ifTrue(), mustFit),
                        convert(type, choice.ifFalse(), mustFit));
        };
    }

    private static Const integer(Scalar type, BigInteger value, boolean mustFit) {
        if (type == Scalar.BOOL) {
            return Folding.truth(value.signum() != 0);
        }
        long bits = type.isFloat()
                ? type.encode(type == Scalar.F64 ? value.doubleValue() : value.floatValue())
                : type.wrap(value.longValue());
        if (mustFit && (type.isFloat() ? Double.isInfinite(type.decode(bits)) : !Literals.fits(value, type))) {
            throw misfit(value.bitLength() > 128 ? "this number" : value.toString(), type);
        }
        return new Const(type, bits);
    }

    private static Const real(Scalar type, double value, boolean mustFit) {
        long bits = type.cast(Scalar.F64, Scalar.F64.encode(value));
        if (mustFit && type.isFloat() && Double.isFinite(value) && Double.isInfinite(type.decode(bits))) {
            throw misfit(Double.toString(value).replace(".0E", "E").replace('E', 'e'), type);
        }
        return new Const(type, bits);
    }

    private static GlebaError misfit(String number, Scalar type) {
        return new GlebaError(
                ErrorKind.VALUE,
                number + " does not fit in " + type,
                "a literal takes its partner's type, or i32 or f32 if it has none; a cast gives it another");
    }

    /** What a variable, field or element of that type holds after {@code value} is stored in it. */
    public Value.Typed store(DType type, Value value) {
        if (value instanceof Value.Typed typed && typed.type().equals(type)) {
            return typed;
        } else if (type instanceof Scalar scalar && value.type() instanceof Scalar) {
            requireStorable(scalar, value, type, value.type());
            return Value.of(operand(scalar, value));
        } else if (type instanceof VectorType vector && hasLanesFor(vector, value)) {
            List<Expr> lanes = new ArrayList<>();
            for (Value lane : Lanes.spread(builder, value, vector.lanes())) {
                requireStorable(vector.element(), lane, type, value.type());
                lanes.add(operand(vector.element(), lane));
            }
            return new Value.Typed(type, lanes);
        }
        throw new GlebaError(ErrorKind.TYPE, "cannot store " + value.type() + " in " + type);
    }

    private static boolean hasLanesFor(VectorType vector, Value value) {
        return value.type() instanceof Scalar
                || (value.type() instanceof VectorType other && other.lanes() == vector.lanes());
    }

    private static void requireStorable(Scalar type, Value scalar, DType wholeType, DType wholeValue) {
        Scalar from = (Scalar) scalar.type();
        boolean lowerKind = type == Scalar.BOOL ? from != type : from.isFloat() && !type.isFloat();
        boolean narrower =
                scalar instanceof Value.Typed && from.isFloat() == type.isFloat() && type.size() < from.size();
        if (lowerKind || narrower) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "storing " + wholeValue + " in " + wholeType + " needs a cast",
                    "write " + wholeType + "(...), or make the target " + wholeValue);
        }
    }

    /** What calling a dtype gives. A vector is made of one number, or of numbers and vectors that fill its lanes. */
    public Value.Typed construct(DType type, List<Value> arguments) {
        List<Expr> leaves = new ArrayList<>();
        if (type instanceof StructType struct) {
            requireCount(type, struct.fields().size(), arguments.size(), "field");
            for (int i = 0; i < arguments.size(); i++) {
                leaves.addAll(
                        store(struct.fields().get(i).type(), arguments.get(i)).leaves());
            }
        } else if (type instanceof VectorType vector) {
            for (Value argument : arguments) {
                int lanes = Lanes.count(type.toString(), List.of(argument));
                int copies = lanes == 0 && arguments.size() == 1 ? vector.lanes() : Math.max(lanes, 1);
                for (Value lane : Lanes.spread(builder, argument, copies)) {
                    leaves.add(cast(vector.element(), lane));
                }
            }
            requireCount(type, vector.lanes(), leaves.size(), "lane");
        } else {
            requireCount(type, 1, arguments.size(), "value");
            if (!(arguments.getFirst().type() instanceof Scalar)) {
                throw new GlebaError(
                        ErrorKind.TYPE, "cannot cast " + arguments.getFirst().type() + " to " + type);
            }
            leaves.add(cast((Scalar) type, arguments.getFirst()));
        }
        return Lanes.compact(builder, new Value.Typed(type, leaves));
    }

    private static void requireCount(DType type, int wanted, int given, String what) {
        if (wanted != given) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    type + " takes " + wanted + " " + what + (wanted == 1 ? "" : "s") + ", not " + given);
        }
    }

    /** The same bits as another scalar type of the same size. */
    public Value.Typed bitcast(DType type, Value value) {
        Value.Typed typed = value instanceof Value.Int && type instanceof Scalar target && !target.isInteger()
                ? Value.of(operand(target.unsigned(), value))
                : settle(value);
        if (!(type instanceof Scalar to && typed.type() instanceof Scalar from)
                || to.size() != from.size()
                || to == Scalar.BOOL
                || from == Scalar.BOOL) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "cannot bitcast " + typed.type() + " to " + type,
                    "both must be integers or floats of the same size");
        }
        return Lanes.compact(builder, Value.of(Exprs.bitcast(to, typed.expr())));
    }

    /** The type that can hold any one of these values. */
    public static DType common(List<Value> values) {
        DType first = values.getFirst().type();
        boolean numbers = true;
        for (Value value : values) {
            numbers &= value.type() instanceof Scalar && value.type() != Scalar.BOOL;
            if (!numbers && !value.type().equals(first)) {
                throw new GlebaError(
                        ErrorKind.TYPE,
                        "this is " + first + " in one case and " + value.type() + " in another",
                        "a value in a kernel has one type");
            }
        }
        return numbers ? Promotion.of(values) : first;
    }

    /** One of two values, both of which have been computed. */
    public Value choose(Expr condition, Value ifTrue, Value ifFalse) {
        if (!(ifTrue instanceof Value.Typed) && !(ifFalse instanceof Value.Typed)) {
            int count = choices(ifTrue) + choices(ifFalse);
            if (condition instanceof Const known) {
                return known.bits() != 0 ? ifTrue : ifFalse;
            } else if (count <= Builder.MAX_TREE) {
                return new Value.Choice(builder.define("pick", condition), ifTrue, ifFalse, count);
            }
        }
        DType type = common(List.of(ifTrue, ifFalse));
        List<Expr> first = store(type, ifTrue).leaves();
        List<Expr> second = store(type, ifFalse).leaves();
        Expr test = first.size() > 1 ? builder.share(condition) : condition;
        List<Expr> leaves = new ArrayList<>();
        for (int i = 0; i < first.size(); i++) {
            leaves.add(Exprs.select(test, first.get(i), second.get(i)));
        }
        return Lanes.compact(builder, new Value.Typed(type, leaves));
    }

    private static int choices(Value literal) {
        return literal instanceof Value.Choice choice ? choice.count() : 1;
    }
}
