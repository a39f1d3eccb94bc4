package org.gleba.interop.ir.build;

import static org.gleba.interop.ir.build.Folding.apply;

import java.math.BigInteger;
import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.jspecify.annotations.Nullable;

/** The {@code **} operator on scalars. */
final class Powers {
    /** Up to this exponent a product of floats is as accurate as a device's own function. */
    private static final int MAX_FLOAT_PRODUCT = 4;

    private final Builder builder;
    private final Checks checks;

    Powers(Builder builder, Checks checks) {
        this.builder = builder;
        this.checks = checks;
    }

    Expr raise(Value base, Value exponent, @Nullable Object place) {
        BigInteger known = exponent.knownInteger();
        if (exponent instanceof Value.Real(double value) && value == 2) {
            known = BigInteger.TWO;
        }
        boolean reciprocal = exponent instanceof Value.Int(BigInteger value) && value.signum() < 0;
        List<Value> both = List.of(base, exponent);
        Scalar type = reciprocal ? Promotion.floating(both) : Promotion.numeric(both);
        Expr x = Conversions.working(type, base);
        Expr y = Conversions.working(type, exponent);
        if (known != null
                && known.signum() >= 0
                && (type.isInteger() || known.compareTo(BigInteger.valueOf(MAX_FLOAT_PRODUCT)) <= 0)) {
            return Exprs.cast(type, product(builder.share(x), known));
        }
        return type.isFloat() ? Exprs.cast(type, apply(Op.POW, x, y)) : integers(x, builder.share(y), place);
    }

    private Expr product(Expr base, BigInteger exponent) {
        if (exponent.signum() == 0) {
            return Exprs.constant(base.type(), 1);
        }
        Expr result = base;
        for (int bit = exponent.bitLength() - 2; bit >= 0; bit--) {
            Expr root = builder.share(result);
            Expr square = apply(Op.MUL, root, root);
            result = exponent.testBit(bit) ? apply(Op.MUL, square, base) : square;
        }
        return result;
    }

    private Expr integers(Expr base, Expr exponent, @Nullable Object place) {
        Scalar type = base.type();
        Var result = builder.variable("power", type);
        Expr natural = type.isSigned() ? apply(Op.LE, Exprs.constant(type, 0), exponent) : Exprs.TRUE;
        Site.Arithmetic site = new Site.Arithmetic(place, "an integer raised to a negative power");
        checks.require(natural, site, List.of(result), () -> {
            builder.assign(result, Exprs.constant(type, 1));
            Var square = builder.define("square", base);
            Expr zeros = Exprs.cast(Scalar.I32, apply(Op.LEADING_ZEROS, exponent));
            Expr bits = builder.share(apply(Op.SUB, Exprs.i32(type.width()), zeros));
            builder.count("bit", Exprs.i32(0), bits, Exprs.i32(1), bit -> {
                Expr set = apply(Op.NE, apply(Op.AND, apply(Op.SHR, exponent, Exprs.cast(type, bit)), 1), 0);
                builder.assign(result, Exprs.select(set, apply(Op.MUL, result, square), result));
                builder.assign(square, apply(Op.MUL, square, square));
            });
        });
        return result;
    }
}
