package org.gleba.language.device;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.values.FloatText;
import org.jspecify.annotations.Nullable;

/** Formats floats that are shown together, with their points aligned, by NumPy's rules. */
final class FloatColumn {
    private static final int MOST_DECIMALS = 8;

    private FloatColumn() {}

    static List<String> format(List<Double> values, Scalar type) {
        boolean scientific = spreadsWidely(values);
        List<@Nullable BigDecimal> numbers = new ArrayList<>();
        int decimals = 0;
        int exponentDigits = 2;
        for (double value : values) {
            BigDecimal number = Double.isFinite(value) ? rounded(Math.abs(value), type, scientific) : null;
            numbers.add(number);
            if (number != null) {
                decimals = Math.max(decimals, scientific ? number.precision() - 1 : number.scale());
                exponentDigits = Math.max(exponentDigits, Math.abs(exponent(number)) >= 100 ? 3 : 2);
            }
        }
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            BigDecimal number = numbers.get(i);
            String sign = Math.copySign(1, values.get(i)) < 0 ? "-" : "";
            if (number == null) {
                cells.add(FloatText.shortest(values.get(i)));
            } else if (scientific) {
                cells.add(sign + withExponent(lengthened(number, values.get(i), decimals), decimals, exponentDigits));
            } else {
                cells.add(sign + plain(number, decimals));
            }
        }
        return cells;
    }

    private static boolean spreadsWidely(List<Double> values) {
        double least = Double.POSITIVE_INFINITY;
        double greatest = 0;
        for (double value : values) {
            if (Double.isFinite(value) && value != 0) {
                least = Math.min(least, Math.abs(value));
                greatest = Math.max(greatest, Math.abs(value));
            }
        }
        return greatest >= 1e8 || least < 0.99999e-4 || greatest / least > 1e3;
    }

    private static BigDecimal rounded(double magnitude, Scalar type, boolean scientific) {
        BigDecimal number = new BigDecimal(FloatText.shortest(magnitude, type));
        number = number.stripTrailingZeros();
        if (scientific && number.precision() > MOST_DECIMALS + 1) {
            number = toDecimals(magnitude, MOST_DECIMALS);
        } else if (!scientific && number.scale() > MOST_DECIMALS) {
            number = new BigDecimal(magnitude).setScale(MOST_DECIMALS, RoundingMode.HALF_EVEN);
        }
        return number.stripTrailingZeros();
    }

    /** A number with fewer digits than its column shows more of its exact value, rather than zeros. */
    private static BigDecimal lengthened(BigDecimal number, double value, int decimals) {
        return number.precision() > decimals ? number : toDecimals(Math.abs(value), decimals);
    }

    private static BigDecimal toDecimals(double magnitude, int decimals) {
        return new BigDecimal(magnitude).round(new MathContext(decimals + 1, RoundingMode.HALF_EVEN));
    }

    private static int exponent(BigDecimal number) {
        return number.precision() - number.scale() - 1;
    }

    private static String plain(BigDecimal number, int decimals) {
        int own = Math.max(number.scale(), 0);
        return number.toPlainString() + (own == 0 ? "." : "") + " ".repeat(decimals - own);
    }

    private static String withExponent(BigDecimal number, int decimals, int exponentDigits) {
        String digits = number.unscaledValue() + "0".repeat(decimals + 1 - number.precision());
        String exponent = Integer.toString(Math.abs(exponent(number)));
        return digits.charAt(0) + "." + digits.substring(1) + (exponent(number) < 0 ? "e-" : "e+")
                + "0".repeat(Math.max(exponentDigits - exponent.length(), 0)) + exponent;
    }
}
