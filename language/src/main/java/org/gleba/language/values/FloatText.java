package org.gleba.language.values;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.gleba.interop.ir.Scalar;

/** Floats as Python prints them. */
public final class FloatText {
    private FloatText() {}

    /** The fewest digits that read back as the same float. */
    public static String shortest(double value) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "nan" : (value > 0 ? "inf" : "-inf");
        }
        double size = Math.abs(value);
        if (size == 0 || (size >= 1e-3 && size < 1e7)) {
            return Double.toString(value);
        }
        BigDecimal digits = BigDecimal.valueOf(size).stripTrailingZeros();
        if (digits.precision() == 2 && digits.round(new MathContext(1)).doubleValue() == size) {
            // Java gives two digits even where one is enough.
            digits = digits.round(new MathContext(1));
        }
        String sign = value < 0 ? "-" : "";
        if (size < 1e-4 || size >= 1e16) {
            return sign + scientific(digits, digits.precision());
        }
        return sign + digits.toPlainString() + (digits.scale() > 0 ? "" : ".0");
    }

    /** The fewest digits that read back as the same value of a float type. */
    public static String shortest(double value, Scalar type) {
        if (type != Scalar.F64 && Double.isFinite(value) && value != 0) {
            for (int digits = 1; digits <= 9; digits++) {
                double rounded = new BigDecimal(value, new MathContext(digits, RoundingMode.HALF_EVEN)).doubleValue();
                if (type.encode(rounded) == type.encode(value)) {
                    return shortest(rounded);
                }
            }
        }
        return shortest(value);
    }

    /** The power of ten of the first digit. */
    static int exponent(BigDecimal size) {
        return size.signum() == 0 ? 0 : size.precision() - size.scale() - 1;
    }

    /** Like {@code 1.50e+03}. The number is not negative, and has at most {@code digits} digits. */
    static String scientific(BigDecimal size, int digits) {
        int exponent = exponent(size);
        String mantissa = size.scaleByPowerOfTen(-exponent)
                .setScale(digits - 1, RoundingMode.UNNECESSARY)
                .toPlainString();
        return mantissa + (exponent < 0 ? "e-" : "e+") + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    }
}
