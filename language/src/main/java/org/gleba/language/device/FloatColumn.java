package org.gleba.language.device;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
        for (double value : values) {
            BigDecimal number = Double.isFinite(value) ? rounded(Math.abs(value), type, scientific) : null;
            numbers.add(number);
            if (number != null) {
                decimals = Math.max(decimals, scientific ? number.precision() - 1 : number.scale());
            }
        }
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            BigDecimal number = numbers.get(i);
            String sign = Math.copySign(1, values.get(i)) < 0 ? "-" : "";
            cells.add(
                    number == null
                            ? FloatText.shortest(values.get(i))
                            : sign + (scientific ? withExponent(number, decimals) : plain(number, decimals)));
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
        return (scientific
                        ? number.round(new MathContext(MOST_DECIMALS + 1, RoundingMode.HALF_EVEN))
                        : number.setScale(MOST_DECIMALS, RoundingMode.HALF_EVEN))
                .stripTrailingZeros();
    }

    private static String plain(BigDecimal number, int decimals) {
        int own = Math.max(number.scale(), 0);
        return number.toPlainString() + (own == 0 ? "." : "") + " ".repeat(decimals - own);
    }

    private static String withExponent(BigDecimal number, int decimals) {
        String digits = number.unscaledValue() + "0".repeat(decimals + 1 - number.precision());
        int exponent = number.precision() - number.scale() - 1;
        return digits.charAt(0) + "." + digits.substring(1) + String.format(Locale.ROOT, "e%+03d", exponent);
    }
}
