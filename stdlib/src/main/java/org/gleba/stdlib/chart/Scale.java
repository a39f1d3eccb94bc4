package org.gleba.stdlib.chart;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import org.gleba.language.values.FloatText;

/** The values that an axis covers. */
public record Scale(double low, double high) {
    private static final double NARROWEST = 1e-290;

    /** Never of zero length. */
    static Scale around(DoubleSummaryStatistics values) {
        if (values.getCount() == 0) {
            return new Scale(0, 1);
        }
        double size = Math.max(Math.abs(values.getMin()), Math.abs(values.getMax()));
        if (values.getMax() - values.getMin() > Math.max(size * 1e-13, NARROWEST)) {
            return new Scale(values.getMin(), values.getMax());
        }
        double margin = size > NARROWEST ? size / 10 : 1;
        return new Scale(values.getMin() - margin, values.getMax() + margin);
    }

    /** From 0 at the low end to 1 at the high one. */
    public double fraction(double value) {
        return (value - low) / (high - low);
    }

    /** With as many digits as tell a hundredth of the axis. */
    public String label(double value) {
        int decimals = 2 - (int) Math.floor(Math.log10(high - low));
        BigDecimal rounded = BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_EVEN);
        String text = FloatText.shortest(rounded.doubleValue());
        String plain = text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
        return plain.length() > 8 && rounded.stripTrailingZeros().scale() < -3
                ? rounded.stripTrailingZeros().toString().toLowerCase(Locale.ROOT)
                : plain;
    }
}
