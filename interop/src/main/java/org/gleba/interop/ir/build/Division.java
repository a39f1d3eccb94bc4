package org.gleba.interop.ir.build;

import static org.gleba.interop.ir.build.Folding.apply;

import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Const;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.jspecify.annotations.Nullable;

/** Division that floors, and a remainder that takes the divisor's sign. Both operands have one type. */
final class Division {
    private final Builder builder;
    private final Checks checks;

    Division(Builder builder, Checks checks) {
        this.builder = builder;
        this.checks = checks;
    }

    /** The quotient, or with {@code modulo} the remainder. */
    Expr floored(boolean modulo, Expr dividend, Expr divisor, @Nullable Object place) {
        Expr a = builder.share(dividend);
        Expr b = builder.share(divisor);
        if (a.type().isFloat()) {
            return floats(modulo, a, b);
        } else if (b instanceof Const known && known.bits() != 0) {
            if (known.bits() > 0 && Long.bitCount(known.bits()) == 1) {
                return modulo
                        ? apply(Op.AND, a, known.bits() - 1)
                        : apply(Op.SHR, a, Long.numberOfTrailingZeros(known.bits()));
            }
            return integers(modulo, a, b);
        }
        Var result = builder.variable(modulo ? "remainder" : "quotient", a.type());
        checks.require(
                apply(Op.NE, b, 0),
                new Site.Arithmetic(place, "integer division by zero"),
                List.of(result),
                () -> builder.assign(result, integers(modulo, a, b)));
        return result;
    }

    private Expr integers(boolean modulo, Expr a, Expr b) {
        Scalar type = a.type();
        if (!type.isSigned()) {
            return apply(modulo ? Op.REM : Op.DIV, a, b);
        }
        // Dividing the least value by -1 traps on some processors.
        Expr negates = builder.share(apply(Op.EQ, b, -1));
        Expr safe = builder.share(Exprs.select(negates, Exprs.constant(type, 1), b));
        Expr remainder = builder.share(apply(Op.REM, a, safe));
        Expr tooHigh = b instanceof Const known && known.bits() > 0
                ? apply(Op.LT, remainder, 0)
                : apply(Op.AND, apply(Op.NE, remainder, 0), apply(Op.LT, apply(Op.XOR, remainder, b), 0));
        if (modulo) {
            return Exprs.select(tooHigh, apply(Op.ADD, remainder, b), remainder);
        }
        return Exprs.select(
                negates, apply(Op.NEG, a), apply(Op.SUB, apply(Op.DIV, a, safe), Exprs.cast(type, tooHigh)));
    }

    /** Works from the exact remainder, so that {@code 1.0 // 0.1} is 9, as on the host. */
    private Expr floats(boolean modulo, Expr a, Expr b) {
        Expr zero = Exprs.constant(a.type(), 0);
        Expr remainder = builder.share(apply(Op.REM, a, b));
        Expr exact = builder.share(apply(Op.EQ, remainder, zero));
        Expr tooHigh =
                apply(Op.AND, Exprs.not(exact), apply(Op.XOR, apply(Op.LT, remainder, zero), apply(Op.LT, b, zero)));
        if (modulo) {
            Expr adjusted = Exprs.select(tooHigh, apply(Op.ADD, remainder, b), remainder);
            return Exprs.select(exact, apply(Op.COPYSIGN, zero, b), adjusted);
        }
        Expr truncated = apply(Op.DIV, apply(Op.SUB, a, remainder), b);
        Expr near = builder.share(apply(Op.SUB, truncated, Exprs.cast(a.type(), tooHigh)));
        Expr below = builder.share(apply(Op.FLOOR, near));
        Expr half = new Const(a.type(), a.type().encode(0.5));
        Expr whole = Exprs.select(apply(Op.LT, half, apply(Op.SUB, near, below)), apply(Op.ADD, below, 1), below);
        Expr ratio = builder.share(apply(Op.DIV, a, b));
        return Exprs.select(apply(Op.EQ, b, zero), ratio, apply(Op.COPYSIGN, whole, ratio));
    }
}
