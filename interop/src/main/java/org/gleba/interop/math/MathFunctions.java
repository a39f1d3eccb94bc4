package org.gleba.interop.math;

/** The functions of C's library that {@link Math} lacks or defines otherwise, accurate to a few ulps. */
public final class MathFunctions {
    private static final double LN_2 = 0.6931471805599453;
    private static final double LOG2_E = 1.4426950408889634;
    private static final double SQRT_2 = 1.4142135623730951;
    /** From here on, 1 is lost beside a number's square. */
    private static final double LARGE = 0x1p28;

    private MathFunctions() {}

    public static double erf(double x) {
        return ErrorFunction.erf(x);
    }

    public static double erfc(double x) {
        return ErrorFunction.erfc(x);
    }

    public static double asinh(double x) {
        double size = Math.abs(x);
        if (size > LARGE) {
            return Math.copySign(Math.log(size) + LN_2, x);
        }
        double square = size * size;
        return Math.copySign(Math.log1p(size + square / (1 + Math.sqrt(1 + square))), x);
    }

    public static double acosh(double x) {
        if (x < 1) {
            return Double.NaN;
        } else if (x > LARGE) {
            return Math.log(x) + LN_2;
        }
        double excess = x - 1;
        return Math.log1p(excess + Math.sqrt(excess * (x + 1)));
    }

    public static double atanh(double x) {
        double size = Math.abs(x);
        return size > 1 ? Double.NaN : Math.copySign(0.5 * Math.log1p(2 * size / (1 - size)), x);
    }

    /** Exact for powers of two. */
    public static double log2(double x) {
        if (!Double.isFinite(x) || x <= 0) {
            return Math.log(x);
        } else if (x < Double.MIN_NORMAL) {
            return log2(x * 0x1p64) - 64;
        }
        int exponent = Math.getExponent(x);
        double fraction = Math.scalb(x, -exponent);
        if (fraction > SQRT_2) {
            fraction /= 2;
            exponent++;
        }
        return exponent + Math.log(fraction) * LOG2_E;
    }

    public static double exp2(double x) {
        return Math.pow(2, x);
    }

    /** Unlike Java's, it gives 1 for 1 to any power, and for -1 to an infinite one. */
    public static double pow(double x, double y) {
        return x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : Math.pow(x, y);
    }

    /** Rounds towards zero. */
    public static double trunc(double x) {
        return Math.copySign(Math.floor(Math.abs(x)), x);
    }
}
