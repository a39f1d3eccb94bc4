package org.gleba.interop.ir.build;

import static org.gleba.interop.ir.build.Folding.apply;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;
import org.jspecify.annotations.Nullable;

/** The math functions, as a device means them. */
public final class MathCalls {
    private static final int TWO_OR_MORE = -1;
    private static final Map<String, Op> FLOAT_FUNCTIONS = floatFunctions();

    private final Builder builder;
    private final Arithmetic arithmetic;
    private final Conversions conversions;

    public MathCalls(Builder builder, Arithmetic arithmetic) {
        this.builder = builder;
        this.arithmetic = arithmetic;
        this.conversions = new Conversions(builder);
    }

    public static boolean has(String name) {
        return arity(name) != 0;
    }

    private static int arity(String name) {
        Op op = FLOAT_FUNCTIONS.get(name);
        return switch (name) {
            case "abs", "sign", "isnan", "isinf", "isfinite", "popcount", "clz", "int", "float" -> 1;
            case "length", "normalize" -> 1;
            case "mul_high", "dot", "cross", "minimum", "maximum" -> 2;
            case "clamp", "where" -> 3;
            case "min", "max" -> TWO_OR_MORE;
            default -> op == null ? 0 : op.arity();
        };
    }

    private static Map<String, Op> floatFunctions() {
        Map<String, Op> functions = new HashMap<>();
        for (Op op : Op.values()) {
            if (op.accepts(Scalar.F32) && !op.accepts(Scalar.I32)) {
                functions.put(op.name().toLowerCase(Locale.ROOT), op);
            }
        }
        functions.put("round", Op.RINT);
        return Map.copyOf(functions);
    }

    /** Calls a function that this class {@link #has}. {@code place} is where to report a fault. */
    public Value call(String name, List<Value> arguments, @Nullable Object place) {
        int arity = arity(name);
        if (arity == TWO_OR_MORE ? arguments.size() < 2 : arguments.size() != arity) {
            String wanted =
                    arity == TWO_OR_MORE ? "2 or more arguments" : arity + (arity == 1 ? " argument" : " arguments");
            throw new GlebaError(ErrorKind.TYPE, name + " takes " + wanted + ", not " + arguments.size());
        }
        Value first = arguments.getFirst();
        return switch (name) {
            case "pow" -> arithmetic.binary(Operator.POWER, first, arguments.get(1), place);
            case "dot" -> dot(vector(name, first), vector(name, arguments.get(1)));
            case "cross" -> cross(vector(name, first), vector(name, arguments.get(1)));
            case "length" -> length(vector(name, first));
            case "normalize" -> normalize(vector(name, first));
            case "where" -> where(arguments);
            default -> Lanes.map(builder, name, arguments, scalars -> scalars(name, scalars));
        };
    }

    private Value scalars(String name, List<Value> operands) {
        Value first = operands.getFirst();
        Op op = FLOAT_FUNCTIONS.get(name);
        if (op != null) {
            return floatFunction(op, operands);
        }
        return switch (name) {
            case "abs" -> abs(first);
            case "sign" -> sign(first);
            case "min", "minimum" -> extreme(Op.MIN, operands);
            case "max", "maximum" -> extreme(Op.MAX, operands);
            case "clamp" -> extreme(Op.MIN, List.of(extreme(Op.MAX, operands.subList(0, 2)), operands.get(2)));
            case "isnan" -> isNan(first);
            case "isinf" -> compareWithInfinity(Operator.EQUAL, first);
            case "isfinite" -> compareWithInfinity(Operator.LESS, first);
            case "popcount" -> integerFunction(name, Op.POPCOUNT, operands);
            case "clz" -> integerFunction(name, Op.LEADING_ZEROS, operands);
            case "mul_high" -> integerFunction(name, Op.MUL_HIGH, operands);
            case "int" -> toInteger(first);
            default ->
                Literals.isLiteral(first)
                        ? new Value.Real(Literals.real(first))
                        : Value.of(Conversions.cast(Promotion.floating(operands), first));
        };
    }

    private static Value floatFunction(Op op, List<Value> operands) {
        boolean rounds = op == Op.FLOOR || op == Op.CEIL || op == Op.TRUNC || op == Op.RINT;
        if (rounds && operands.getFirst().isInteger()) {
            return operands.getFirst();
        }
        if (allLiterals(operands)) {
            Value.Real folded = Literals.function(op, operands);
            return rounds && Double.isFinite(folded.value()) ? toInteger(folded) : folded;
        }
        return applied(op, Promotion.floating(operands), operands);
    }

    private static Value integerFunction(String name, Op op, List<Value> operands) {
        return applied(op, Arithmetic.integral(name, Promotion.numeric(operands)), operands);
    }

    private static Value applied(Op op, Scalar type, List<Value> operands) {
        Expr[] converted = new Expr[operands.size()];
        for (int i = 0; i < converted.length; i++) {
            converted[i] = Conversions.working(type, operands.get(i));
        }
        return Value.of(Exprs.cast(type, Exprs.apply(op, converted)));
    }

    private static Value toInteger(Value scalar) {
        if (scalar instanceof Value.Real(double value) && Double.isFinite(value)) {
            return new Value.Int(Literals.truncate(value));
        }
        return scalar.isInteger() ? scalar : Value.of(Conversions.cast(Scalar.I32, scalar));
    }

    private static Value abs(Value scalar) {
        if (scalar instanceof Value.Int(BigInteger value)) {
            return new Value.Int(value.abs());
        } else if (scalar instanceof Value.Real(double value)) {
            return new Value.Real(Math.abs(value));
        }
        Scalar type = Promotion.numeric(List.of(scalar));
        return Value.of(Exprs.cast(type, apply(Op.ABS, Conversions.working(type, scalar))));
    }

    private Value sign(Value scalar) {
        if (scalar instanceof Value.Int(BigInteger value)) {
            return Value.of(value.signum());
        } else if (scalar instanceof Value.Real(double value)) {
            return new Value.Real(Math.signum(value));
        }
        Scalar type = Promotion.numeric(List.of(scalar));
        Expr x = builder.share(Conversions.working(type, scalar));
        Expr notPositive = Exprs.select(apply(Op.LT, x, 0), Exprs.constant(x.type(), -1), x);
        Expr positive = apply(Op.LT, Exprs.constant(x.type(), 0), x);
        return Value.of(Exprs.cast(type, Exprs.select(positive, Exprs.constant(x.type(), 1), notPositive)));
    }

    private Value extreme(Op op, List<Value> operands) {
        if (allLiterals(operands)) {
            Value best = operands.getFirst();
            for (Value next : operands) {
                double order = Literals.compare(next, best);
                if ((op == Op.MIN ? order < 0 : order > 0) || Double.isNaN(Literals.real(next))) {
                    best = next;
                }
            }
            return best;
        }
        Scalar type = Promotion.numeric(operands);
        Expr best = Conversions.working(type, operands.getFirst());
        for (Value next : operands.subList(1, operands.size())) {
            best = builder.compact(apply(op, best, Conversions.working(type, next)));
        }
        return Value.of(Exprs.cast(type, best));
    }

    private Value isNan(Value scalar) {
        Value x = scalar instanceof Value.Typed typed ? typed.shared(builder) : scalar;
        return arithmetic.binary(Operator.NOT_EQUAL, x, x, null);
    }

    private Value compareWithInfinity(Operator operator, Value scalar) {
        return arithmetic.binary(operator, abs(scalar), new Value.Real(Double.POSITIVE_INFINITY), null);
    }

    private Value where(List<Value> arguments) {
        if (arguments.get(1).type() instanceof StructType
                && arguments.getFirst().type() == Scalar.BOOL) {
            return choose(arguments);
        }
        return Lanes.map(builder, "where", arguments, this::choose);
    }

    private Value choose(List<Value> arguments) {
        Value condition = arguments.getFirst();
        if (condition.type() != Scalar.BOOL) {
            throw new GlebaError(ErrorKind.TYPE, "the condition of where must be a bool, not " + condition.type());
        }
        return conversions.choose(Conversions.settle(condition).expr(), arguments.get(1), arguments.get(2));
    }

    private Value.Typed vector(String name, Value value) {
        if (!(value instanceof Value.Typed typed && typed.type() instanceof VectorType)) {
            throw new GlebaError(ErrorKind.TYPE, name + " takes vectors, not " + value.type());
        }
        return typed.shared(builder);
    }

    private Value dot(Value.Typed a, Value.Typed b) {
        int lanes = Lanes.count("dot", List.of(a, b));
        Value sum = product(a, 0, b, 0);
        for (int lane = 1; lane < lanes; lane++) {
            sum = arithmetic.binary(Operator.ADD, sum, product(a, lane, b, lane), null);
        }
        return sum;
    }

    private Value cross(Value.Typed a, Value.Typed b) {
        if (Lanes.count("cross", List.of(a, b)) != 3) {
            throw new GlebaError(ErrorKind.TYPE, "cross takes vectors of three lanes, not " + a.type());
        }
        List<Expr> lanes = new ArrayList<>();
        for (int lane = 0; lane < 3; lane++) {
            int next = (lane + 1) % 3;
            int last = (lane + 2) % 3;
            Value difference =
                    arithmetic.binary(Operator.SUBTRACT, product(a, next, b, last), product(a, last, b, next), null);
            lanes.add(Conversions.settle(difference).expr());
        }
        return new Value.Typed(new VectorType(lanes.getFirst().type(), 3), lanes);
    }

    private Value product(Value.Typed a, int i, Value.Typed b, int j) {
        return arithmetic.binary(
                Operator.MULTIPLY,
                Value.of(a.leaves().get(i)),
                Value.of(b.leaves().get(j)),
                null);
    }

    private Value length(Value.Typed vector) {
        Value.Typed floats = vector("length", call("float", List.of(vector), null));
        return floatFunction(Op.SQRT, List.of(dot(floats, floats)));
    }

    private Value normalize(Value.Typed vector) {
        return arithmetic.binary(Operator.DIVIDE, vector, length(vector), null);
    }

    private static boolean allLiterals(List<Value> values) {
        for (Value value : values) {
            if (!Literals.isLiteral(value)) {
                return false;
            }
        }
        return true;
    }
}
