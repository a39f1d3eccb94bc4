package org.gleba.interop.ir.build;

import static org.gleba.interop.ir.build.Folding.apply;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Const;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.jspecify.annotations.Nullable;

/** Loops over ranges of any integer type and any step, as the IR's loop that only counts up. */
public final class Ranges {
    private final Builder builder;
    private final Checks checks;

    /** A step below {@code least} has a size that the counting type cannot hold. */
    private record Step(Expr value, long least, @Nullable Object place) {}

    public Ranges(Builder builder, Checks checks) {
        this.builder = builder;
        this.checks = checks;
    }

    /** Runs {@code body} for each number of the range. {@code place} is where to report a bad step. */
    public void loop(String name, Value from, Value to, Value step, @Nullable Object place, Consumer<Expr> body) {
        Scalar type = elementType(from, to);
        Scalar counting = isWide(from) || isWide(to) || isWide(step) ? Scalar.I64 : Scalar.I32;
        Expr first = bound(type, counting, from);
        Expr end = bound(type, counting, to);
        Expr stride = builder.freeze("step", Conversions.operand(counting, step));
        Step steps = new Step(stride, step.type() == Scalar.U64 ? 0 : -counting.max(), place);
        if (type == Scalar.U64) {
            // With the top bit flipped, unsigned numbers are in the order of signed ones.
            Expr top = new Const(Scalar.I64, Long.MIN_VALUE);
            Consumer<Expr> unflipped = counter -> body.accept(Exprs.cast(type, apply(Op.XOR, counter, top)));
            anyStep(name, apply(Op.XOR, first, top), apply(Op.XOR, end, top), steps, unflipped);
        } else if (isPositive(step)) {
            count(name, first, end, stride, counter -> body.accept(Exprs.cast(type, counter)));
        } else {
            anyStep(name, first, end, steps, counter -> body.accept(Exprs.cast(type, counter)));
        }
    }

    /** Counting down from {@code a} is counting up from {@code ~a}, and complementing back. */
    private void anyStep(String name, Expr first, Expr end, Step steps, Consumer<Expr> body) {
        Expr step = steps.value();
        Scalar type = step.type();
        Expr flip = builder.share(apply(Op.SHR, step, type.width() - 1L));
        Expr size = apply(Op.ABS, apply(Op.MAX, step, -type.max()));
        Var limit = builder.variable("end", type);
        Var start = builder.variable("start", type);
        Site.Arithmetic zero = new Site.Arithmetic(steps.place(), "a range's step is zero");
        Site.Arithmetic huge = new Site.Arithmetic(steps.place(), "a range's step is too large");
        List<Var> bounds = List.of(start, limit);
        Runnable begin = () -> {
            builder.assign(start, flipped(first, flip));
            builder.assign(limit, flipped(end, flip));
        };
        Expr fits = apply(Op.LE, new Const(type, steps.least()), step);
        checks.require(apply(Op.NE, step, 0), zero, bounds, () -> checks.require(fits, huge, bounds, begin));
        Expr positive = builder.share(apply(Op.MAX, size, 1));
        builder.count(name, start, limit, positive, counter -> body.accept(flipped(counter, flip)));
    }

    private static Expr flipped(Expr value, Expr flip) {
        if (flip instanceof Const known) {
            return known.bits() == 0 ? value : apply(Op.SUB, flip, value);
        }
        return apply(Op.XOR, value, flip);
    }

    private void count(String name, Expr first, Expr end, Expr step, Consumer<Var> body) {
        builder.count(name, builder.freeze("start", first), builder.freeze("end", end), step, body);
    }

    /** A bound keeps its true value, whatever the other's type. */
    private static Expr bound(Scalar type, Scalar counting, Value value) {
        return Exprs.cast(counting, Conversions.operand(type == Scalar.U64 && isLarge(value) ? type : counting, value));
    }

    private static boolean isLarge(Value value) {
        return value instanceof Value.Int(BigInteger literal) && literal.signum() > 0;
    }

    private static Scalar elementType(Value from, Value to) {
        Scalar type = Promotion.of(List.of(from, to));
        for (Value bound : List.of(from, to)) {
            if (bound instanceof Value.Int(BigInteger literal) && !Literals.fits(literal, type)) {
                type = isWide(from) || isWide(to) ? Scalar.I64 : Scalar.I32;
            }
        }
        return type;
    }

    private static boolean isWide(Value value) {
        if (value instanceof Value.Int(BigInteger literal)) {
            return !Literals.fits(literal, Scalar.I32);
        }
        return value.type() == Scalar.U32 || value.type().size() == Long.BYTES;
    }

    private static boolean isPositive(Value step) {
        BigInteger known = step.knownInteger();
        if (known != null) {
            return known.signum() > 0 && known.bitLength() < Long.SIZE;
        }
        return step instanceof Value.Typed typed
                && typed.expr() instanceof Expr.Position position
                && (position.coordinate() == Expr.Coordinate.BLOCK_SIZE
                        || position.coordinate() == Expr.Coordinate.GLOBAL_SIZE);
    }
}
