package org.gleba.interop.math;

/** The error function: by its power series near 0, and by the trapezoidal rule on its complement elsewhere. */
final class ErrorFunction {
    /** 2 / sqrt(pi), less 1. */
    private static final double SLOPE_EXCESS = 0.1283791670955126;
    /** The rule's relative error is exp(-(pi / STEP)^2), which is less than an ulp. */
    private static final double STEP = 0.5;
    /** Past this, the complement is less than the least double. */
    private static final double UNDERFLOW = 28;

    private static final double[] SERIES = seriesCoefficients(19);
    private static final double[] WEIGHTS = nodeWeights(14);

    private ErrorFunction() {}

    static double erf(double x) {
        double size = Math.abs(x);
        return size < 1 ? x + x * series(x * x) : Math.copySign(1 - tail(size), x);
    }

    static double erfc(double x) {
        if (Math.abs(x) < 0.75) {
            return (1 - x) - x * series(x * x);
        }
        return x < 0 ? 2 - tail(-x) : tail(x);
    }

    /** erf(x) / x - 1. */
    private static double series(double square) {
        double sum = 0;
        for (int n = SERIES.length - 1; n >= 0; n--) {
            sum = sum * square + SERIES[n];
        }
        return sum;
    }

    /** Integrates exp(-t^2) / (t^2 + x^2), and corrects for the integrand's pole while that is near. */
    private static double tail(double x) {
        if (x > UNDERFLOW) {
            return 0;
        }
        double square = x * x;
        double sum = 0;
        for (int n = WEIGHTS.length - 1; n > 0; n--) {
            sum += WEIGHTS[n] / (n * n * STEP * STEP + square);
        }
        double pole = x < Math.PI / STEP ? 2 / Math.expm1(2 * Math.PI / STEP * x) : 0;
        return timesGaussian((x * sum + 0.5 / x) * (2 * STEP / Math.PI), x) - pole;
    }

    /** Squares the leading bits of x apart from the rest, since exp would magnify the rounding of the square. */
    private static double timesGaussian(double factor, double x) {
        double head = (float) x;
        return (factor + factor * Math.expm1((head - x) * (head + x))) * Math.exp(-head * head);
    }

    private static double[] seriesCoefficients(int count) {
        double[] coefficients = new double[count];
        coefficients[0] = SLOPE_EXCESS;
        double signedFactorial = 1;
        for (int n = 1; n < count; n++) {
            signedFactorial *= -n;
            double divisor = signedFactorial * (2 * n + 1);
            coefficients[n] = 1 / divisor + SLOPE_EXCESS / divisor;
        }
        return coefficients;
    }

    private static double[] nodeWeights(int count) {
        double[] weights = new double[count];
        for (int n = 0; n < count; n++) {
            weights[n] = StrictMath.exp(-n * n * STEP * STEP);
        }
        return weights;
    }
}
