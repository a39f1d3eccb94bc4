package org.gleba.language.builtins;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.gleba.interop.math.MathFunctions;
import org.gleba.language.runtime.BuiltinPart;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Arithmetic;
import org.gleba.language.values.BigInt;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Limits;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Operators;
import org.jspecify.annotations.Nullable;

/** The math functions. Outside its domain a function gives NaN, as in NumPy. */
public final class MathBuiltins implements BuiltinPart {
    /** Past this many places either way, rounding a number changes nothing more. */
    private static final int MOST_PLACES = Limits.INT_BITS / 3;

    @Override
    public List<String> names() {
        return List.of(
                ("pi inf nan sqrt rsqrt cbrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh "
                                + "asinh acosh atanh erf erfc rint floor ceil trunc round atan2 hypot copysign pow fma isnan isinf isfinite "
                                + "abs sign minimum maximum clamp popcount clz dot cross length normalize")
                        .split(" "));
    }

    @Override
    public @Nullable Object make(String name) {
        return switch (name) {
            case "pi" -> Math.PI;
            case "inf" -> Double.POSITIVE_INFINITY;
            case "nan" -> Double.NaN;
            case "floor" -> MathShapes.rounding(name, "The greatest int that is not above x.", Math::floor);
            case "ceil" -> MathShapes.rounding(name, "The least int that is not below x.", Math::ceil);
            case "trunc" -> MathShapes.rounding(name, "The int that is nearest to x on the way to zero.", x -> x);
            case "round" ->
                new Builtin(
                        name,
                        "x, digits = nil",
                        "The nearest int, or the nearest number with so many decimals. Ties go to even.",
                        MathBuiltins::round,
                        rounder());
            case "atan2" -> MathShapes.binary(name, "y, x", "The angle of the point (x, y), in radians.", Math::atan2);
            case "hypot" -> MathShapes.binary(name, "x, y", "The square root of x * x + y * y.", Math::hypot);
            case "copysign" -> MathShapes.binary(name, "x, y", "The size of x with the sign of y.", Math::copySign);
            case "pow" ->
                new Builtin(
                        name,
                        "x, y",
                        "x ** y.",
                        a -> Operators.binary(BinaryOperator.POWER, a.get(0), a.get(1)),
                        MathBuiltins::quickPower);
            case "fma" ->
                new Builtin(
                        name,
                        "x, y, z",
                        "x * y + z, rounded once.",
                        a -> MathShapes.apply(
                                a,
                                3,
                                true,
                                x -> Math.fma(Numbers.toDouble(x[0]), Numbers.toDouble(x[1]), Numbers.toDouble(x[2]))));
            case "isnan" -> MathShapes.test(name, "Whether x is NaN.", Double::isNaN);
            case "isinf" -> MathShapes.test(name, "Whether x is infinite.", Double::isInfinite);
            case "isfinite" -> MathShapes.test(name, "Whether x is neither infinite nor NaN.", Double::isFinite);
            case "abs" ->
                new Builtin(
                        name,
                        "x",
                        "x without its sign.",
                        a -> MathShapes.apply(a, 1, false, x -> abs(x[0])),
                        MathBuiltins::quickAbs);
            case "sign" ->
                new Builtin(name, "x", "-1, 0 or 1, of x's type.", a -> MathShapes.apply(a, 1, false, x -> sign(x[0])));
            case "minimum" ->
                new Builtin(
                        name,
                        "x, y",
                        "The lesser, or NaN if either is.",
                        a -> MathShapes.apply(a, 2, false, x -> Extremes.pick(x[0], x[1], -1)));
            case "maximum" ->
                new Builtin(
                        name,
                        "x, y",
                        "The greater, or NaN if either is.",
                        a -> MathShapes.apply(a, 2, false, x -> Extremes.pick(x[0], x[1], 1)));
            case "clamp" ->
                new Builtin(
                        name,
                        "x, low, high",
                        "min(max(x, low), high).",
                        a -> MathShapes.apply(a, 3, false, x -> Extremes.pick(Extremes.pick(x[0], x[1], 1), x[2], -1)));
            case "popcount" ->
                new Builtin(
                        name,
                        "x",
                        "The number of one bits. An int counts as an i32 if it fits one, and else as 64 bits.",
                        a -> (long) Long.bitCount(word(a).bits));
            case "clz" ->
                new Builtin(
                        name,
                        "x",
                        "The number of leading zero bits. An int counts as 32 bits if it fits them, and else as 64.",
                        a -> (long) (Long.numberOfLeadingZeros(word(a).bits) - Long.SIZE + word(a).width));
            case "dot", "cross", "length", "normalize" -> VectorFunctions.make(name);
            default -> onFloats(name);
        };
    }

    private static @Nullable Builtin onFloats(String name) {
        return switch (name) {
            case "sqrt" -> MathShapes.inlined(name, "The square root.", Math::sqrt);
            case "rsqrt" -> MathShapes.inlined(name, "One over the square root.", x -> 1 / Math.sqrt(x));
            case "cbrt" -> MathShapes.called(name, "The cube root.", Math::cbrt);
            case "exp" -> MathShapes.inlined(name, "e to the power x.", Math::exp);
            case "exp2" -> MathShapes.called(name, "2 to the power x.", MathFunctions::exp2);
            case "expm1" -> MathShapes.called(name, "exp(x) - 1, accurate near zero.", Math::expm1);
            case "log" -> MathShapes.inlined(name, "The natural logarithm.", Math::log);
            case "log2" -> MathShapes.called(name, "The logarithm to base 2.", MathFunctions::log2);
            case "log10" -> MathShapes.inlined(name, "The logarithm to base 10.", Math::log10);
            case "log1p" -> MathShapes.called(name, "log(1 + x), accurate near zero.", Math::log1p);
            case "sin" -> MathShapes.inlined(name, "The sine of an angle in radians.", Math::sin);
            case "cos" -> MathShapes.inlined(name, "The cosine of an angle in radians.", Math::cos);
            case "tan" -> MathShapes.inlined(name, "The tangent of an angle in radians.", Math::tan);
            case "asin" -> MathShapes.called(name, "The inverse sine, in radians.", Math::asin);
            case "acos" -> MathShapes.called(name, "The inverse cosine, in radians.", Math::acos);
            case "atan" -> MathShapes.called(name, "The inverse tangent, in radians.", Math::atan);
            case "sinh" -> MathShapes.called(name, "The hyperbolic sine.", Math::sinh);
            case "cosh" -> MathShapes.called(name, "The hyperbolic cosine.", Math::cosh);
            case "tanh" -> MathShapes.called(name, "The hyperbolic tangent.", Math::tanh);
            case "asinh" -> MathShapes.called(name, "The inverse hyperbolic sine.", MathFunctions::asinh);
            case "acosh" -> MathShapes.called(name, "The inverse hyperbolic cosine.", MathFunctions::acosh);
            case "atanh" -> MathShapes.called(name, "The inverse hyperbolic tangent.", MathFunctions::atanh);
            case "erf" -> MathShapes.called(name, "The error function.", MathFunctions::erf);
            case "erfc" -> MathShapes.called(name, "1 - erf(x), accurate for a large x.", MathFunctions::erfc);
            case "rint" -> MathShapes.inlined(name, "The nearest whole float. Ties go to even.", Math::rint);
            default -> null;
        };
    }

    private static Builtin.Shortcut rounder() {
        DoubleUnaryOperator nearest = Math::rint;
        return (self, x) -> x.length == 1 ? MathShapes.quickRound(x[0], nearest) : null;
    }

    private static Object round(Arguments arguments) {
        if (!arguments.has(1)) {
            return MathShapes.apply(arguments, 1, false, x -> MathShapes.round(x[0], Math::rint));
        }
        int places = Math.clamp(arguments.integer(1), -MOST_PLACES, MOST_PLACES);
        return MathShapes.apply(arguments, 1, false, x -> round(x[0], places));
    }

    private static Object round(Object number, int places) {
        if (number instanceof Double real && !Double.isFinite(real)) {
            return number;
        }
        BigDecimal exact = number instanceof Double real ? new BigDecimal(real) : new BigDecimal(Numbers.toBig(number));
        if (places >= exact.scale()) {
            return number;
        }
        BigDecimal rounded =
                exact.setScale(Math.max(places, exact.scale() - exact.precision() - 1), RoundingMode.HALF_EVEN);
        return number instanceof Double real
                ? (Object) Math.copySign(rounded.doubleValue(), real)
                : BigInt.of(rounded.toBigInteger());
    }

    private static @Nullable Object quickPower(Object self, Object[] x) {
        if (x[0] instanceof Double base && base != 0 && MathShapes.isMachineNumber(x[1])) {
            return Arithmetic.power(base, MathShapes.real(x[1]));
        }
        return null;
    }

    private static @Nullable Object quickAbs(Object self, Object[] x) {
        if (x[0] instanceof Double real) {
            return Math.abs(real);
        }
        return x[0] instanceof Long integer && integer != Long.MIN_VALUE ? (Object) Math.abs(integer) : null;
    }

    private static Object abs(Object number) {
        return number instanceof Double real
                ? (Object) Math.abs(real)
                : BigInt.of(Numbers.toBig(number).abs());
    }

    private static Object sign(Object number) {
        return number instanceof Double real
                ? (Object) (Math.signum(real) + 0.0)
                : (Object) (long) Numbers.toBig(number).signum();
    }

    private record Word(long bits, int width) {}

    /** Host ints have no width, so they get the one that they would have in a kernel. */
    private static Word word(Arguments arguments) {
        if (!Numbers.isInt(arguments.get(0))) {
            throw arguments.wrongType(0, "an int");
        }
        BigInteger value = Numbers.toBig(arguments.get(0));
        int needed = value.bitLength() + (value.signum() < 0 ? 1 : 0);
        if (needed > Long.SIZE) {
            throw arguments.wrongValue(0, "must fit 64 bits");
        }
        return needed <= Integer.SIZE
                ? new Word(Integer.toUnsignedLong(value.intValue()), Integer.SIZE)
                : new Word(value.longValue(), Long.SIZE);
    }
}
