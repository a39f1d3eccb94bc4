package org.gleba.interop.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MathFunctionsTest {
    private static final MathContext DIGITS = new MathContext(120);
    private static final BigDecimal SLOPE = new BigDecimal(2).divide(pi().sqrt(DIGITS), DIGITS);

    @Test
    void theErrorFunctionsMatchAnExactSeries() {
        Random random = new Random(1);
        for (int i = 0; i < 400; i++) {
            double x = random.nextGaussian() * (i % 4 == 0 ? 2.5 : 1);
            BigDecimal exact = erf(new BigDecimal(x));
            assertNear(MathFunctions.erf(x), exact.doubleValue(), 2);
            assertNear(MathFunctions.erfc(x), BigDecimal.ONE.subtract(exact).doubleValue(), 4);
        }
    }

    @Test
    void inversesUndoTheLibrarysFunctions() {
        for (double x : new double[] {1e-300, 1e-9, 0.3, 0.9, 3, 25, 700}) {
            assertNear(MathFunctions.asinh(Math.sinh(-x)), -x, 3);
            if (x < 1) {
                assertNear(MathFunctions.atanh(Math.tanh(-x)), -x, 4);
            } else {
                assertNear(MathFunctions.acosh(Math.cosh(x)), x, 3);
                assertNear(MathFunctions.log2(MathFunctions.exp2(x + 0.25)), x + 0.25, 2);
            }
        }
    }

    @Test
    void powersOfTwoAreExact() {
        for (int n = -1074; n <= 1023; n++) {
            assertThat(MathFunctions.exp2(n)).isEqualTo(Math.scalb(1.0, n));
            assertThat(MathFunctions.log2(Math.scalb(1.0, n))).isEqualTo(n);
        }
    }

    @Test
    void specialValuesAreThoseOfC() {
        double infinity = Double.POSITIVE_INFINITY;
        assertThat(List.of(MathFunctions.erf(-0.0), MathFunctions.asinh(-0.0), MathFunctions.trunc(-0.5)))
                .containsOnly(-0.0);
        assertThat(List.of(
                        MathFunctions.erf(infinity), MathFunctions.pow(1, Double.NaN), MathFunctions.pow(-1, infinity)))
                .containsOnly(1.0);
        assertThat(List.of(MathFunctions.erfc(infinity), MathFunctions.erfc(-infinity)))
                .containsExactly(0.0, 2.0);
        assertThat(List.of(MathFunctions.atanh(-1), MathFunctions.log2(0), MathFunctions.asinh(-infinity)))
                .containsOnly(-infinity);
        assertThat(List.of(
                        MathFunctions.acosh(0.5),
                        MathFunctions.atanh(2),
                        MathFunctions.log2(-1),
                        MathFunctions.erf(Double.NaN),
                        MathFunctions.erfc(Double.NaN)))
                .containsOnly(Double.NaN);
    }

    private static void assertNear(double got, double wanted, int ulps) {
        assertThat(Math.abs(got - wanted) / Math.ulp(wanted))
                .as("ulps from %s", wanted)
                .isLessThanOrEqualTo(ulps);
    }

    private static BigDecimal erf(BigDecimal x) {
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal term = x;
        for (int n = 0; term.abs().doubleValue() > 1e-70; n++) {
            sum = sum.add(term.divide(new BigDecimal(2 * n + 1), DIGITS));
            term = term.multiply(x).multiply(x).divide(new BigDecimal(-n - 1), DIGITS);
        }
        return sum.multiply(SLOPE);
    }

    /** Twice the sum of n! / (2n + 1)!!. */
    private static BigDecimal pi() {
        BigDecimal sum = BigDecimal.ZERO;
        BigDecimal term = BigDecimal.TWO;
        for (int n = 1; n < 400; n++) {
            sum = sum.add(term);
            term = term.multiply(new BigDecimal(n)).divide(new BigDecimal(2 * n + 1), DIGITS);
        }
        return sum;
    }
}
