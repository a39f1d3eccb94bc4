package org.gleba.interop.ir.template;

import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.cast;
import static org.gleba.interop.ir.build.Exprs.constant;
import static org.gleba.interop.ir.build.Exprs.select;

import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Exprs;

/** The arithmetic of a {@link Reducer}: a state of one or two 32- or 64-bit scalars, and how two states merge. */
final class Accumulator {
    private final Builder builder;
    private final Reducer reducer;
    private final Scalar type;
    private final Scalar indexType;

    Accumulator(Builder builder, Reducer reducer, Scalar element, Scalar indexType) {
        this.builder = builder;
        this.reducer = reducer;
        this.indexType = indexType;
        type = workingType(element);
    }

    private Scalar workingType(Scalar element) {
        if (reducer == Reducer.ANY || reducer == Reducer.ALL) {
            return Scalar.U32;
        } else if (element.isFloat()) {
            return element.isHalf() ? Scalar.F32 : element;
        } else if (reducer == Reducer.MEAN && element.size() == Long.BYTES) {
            // Their sum could wrap where their mean would not.
            return finestFloat();
        } else if (reducer == Reducer.SUM || reducer == Reducer.PROD || reducer == Reducer.MEAN) {
            return Reducer.widened(element);
        }
        return element.size() < Integer.BYTES ? Scalar.I32 : element;
    }

    private Scalar finestFloat() {
        return builder.target().f64() ? Scalar.F64 : Scalar.F32;
    }

    /** A float sum carries what its additions rounded away, so that its error does not grow with its length. */
    private boolean isCompensated() {
        return type.isFloat() && (reducer == Reducer.SUM || reducer == Reducer.MEAN);
    }

    List<Expr> identity() {
        Expr first = switch (reducer) {
            case SUM, MEAN, ANY -> constant(type, 0);
            case PROD, ALL -> constant(type, 1);
            case MIN, ARGMIN -> extreme(Double.POSITIVE_INFINITY, type.max());
            case MAX, ARGMAX -> extreme(Double.NEGATIVE_INFINITY, type.min());
        };
        if (reducer.findsPosition()) {
            return List.of(first, constant(indexType, indexType.max()));
        }
        return isCompensated() ? List.of(first, first) : List.of(first);
    }

    private Expr extreme(double real, long integer) {
        return new Expr.Const(type, type.isFloat() ? type.encode(real) : integer);
    }

    /** The state of a few elements, taken pairwise. */
    List<Expr> batch(List<Expr> elements, List<Expr> indices) {
        if (isCompensated()) {
            return List.of(plainSum(elements), constant(type, 0));
        }
        int half = elements.size() / 2;
        if (half > 0) {
            int end = elements.size();
            return merge(
                    batch(elements.subList(0, half), indices.subList(0, half)),
                    batch(elements.subList(half, end), indices.subList(half, end)));
        }
        boolean logical = reducer == Reducer.ANY || reducer == Reducer.ALL;
        Expr value = builder.share(cast(type, logical ? cast(Scalar.BOOL, elements.getFirst()) : elements.getFirst()));
        return reducer.findsPosition() ? List.of(value, builder.share(indices.getFirst())) : List.of(value);
    }

    private Expr plainSum(List<Expr> elements) {
        int half = elements.size() / 2;
        return builder.share(
                half == 0
                        ? cast(type, elements.getFirst())
                        : apply(
                                Op.ADD,
                                plainSum(elements.subList(0, half)),
                                plainSum(elements.subList(half, elements.size()))));
    }

    /** Gives new variables, so that the caller may assign them to either operand one by one. */
    List<Expr> merge(List<Expr> a, List<Expr> b) {
        if (isCompensated()) {
            return twoSum(a, b);
        } else if (reducer.findsPosition()) {
            Expr takeSecond = builder.define("better", isBetter(b, a));
            return List.of(
                    builder.define("best", select(takeSecond, b.get(0), a.get(0))),
                    builder.define("at", select(takeSecond, b.get(1), a.get(1))));
        }
        Op op = switch (reducer) {
            case PROD -> Op.MUL;
            case MIN, ALL -> Op.MIN;
            case MAX, ANY -> Op.MAX;
            default -> Op.ADD;
        };
        return List.of(builder.define("merged", apply(op, a.getFirst(), b.getFirst())));
    }

    private List<Expr> twoSum(List<Expr> a, List<Expr> b) {
        Expr sum = builder.define("sum", apply(Op.ADD, a.get(0), b.get(0)));
        Expr taken = builder.define("taken", apply(Op.SUB, sum, a.get(0)));
        Expr lost = apply(Op.ADD, apply(Op.SUB, a.get(0), apply(Op.SUB, sum, taken)), apply(Op.SUB, b.get(0), taken));
        Expr allLost = builder.define("lost", apply(Op.ADD, apply(Op.ADD, a.get(1), b.get(1)), lost));
        // Once the sum is infinite, what it lost is NaN.
        Expr owed = builder.define("owed", select(apply(Op.EQ, allLost, allLost), allLost, constant(type, 0)));
        Expr total = builder.define("total", apply(Op.ADD, sum, owed));
        return List.of(total, builder.define("owed", apply(Op.SUB, owed, apply(Op.SUB, total, sum))));
    }

    /** As in NumPy, NaN beats every number, and of two equals the earlier wins. */
    private Expr isBetter(List<Expr> challenger, List<Expr> holder) {
        Expr theirs = challenger.get(0);
        Expr ours = holder.get(0);
        Expr earlier = apply(Op.LT, challenger.get(1), holder.get(1));
        Expr beats = reducer == Reducer.ARGMIN ? apply(Op.LT, theirs, ours) : apply(Op.LT, ours, theirs);
        Expr better = apply(Op.OR, beats, Exprs.and(apply(Op.EQ, theirs, ours), earlier));
        if (!type.isFloat()) {
            return better;
        }
        Expr firstNan = Exprs.and(apply(Op.NE, theirs, theirs), apply(Op.OR, apply(Op.EQ, ours, ours), earlier));
        return apply(Op.OR, better, firstNan);
    }

    /** {@code count} is how many elements the state stands for. */
    Expr finish(List<Expr> state, Expr count, Scalar result) {
        Expr value = reducer.findsPosition() ? state.get(1) : state.get(0);
        if (reducer == Reducer.MEAN) {
            Scalar real = type.isFloat() ? type : finestFloat();
            value = apply(Op.DIV, cast(real, value), cast(real, count));
        }
        return cast(result, value);
    }
}
