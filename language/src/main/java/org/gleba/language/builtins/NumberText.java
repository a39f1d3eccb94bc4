package org.gleba.language.builtins;

import com.oracle.truffle.api.TruffleSafepoint;
import java.math.BigInteger;
import java.util.Locale;
import org.gleba.language.values.BigInt;
import org.gleba.language.values.Errors;
import org.gleba.language.values.Limits;
import org.gleba.language.values.Printer;

/** Reads numbers from strings, by Python's rules. */
final class NumberText {
    private NumberText() {}

    static Object parseInt(String text, int base) {
        String digits = text.strip().toLowerCase(Locale.ROOT);
        boolean negative = digits.startsWith("-");
        digits = withoutSign(digits);
        String prefix = switch (base) {
            case 2 -> "0b";
            case 8 -> "0o";
            case 16 -> "0x";
            default -> "";
        };
        digits = withoutUnderscores(digits.startsWith(prefix) ? digits.substring(prefix.length()) : digits, base);
        if (digits.isEmpty() || !digits.chars().allMatch(c -> Character.digit(c, base) >= 0)) {
            throw Errors.value("cannot read an int from " + Printer.brief(text));
        }
        Limits.checkIntBits((digits.length() - 1) * Math.log(base) / Math.log(2));
        BigInteger value = parseDigits(digits, base);
        return BigInt.of(negative ? value.negate() : value);
    }

    /** By halves, since {@link BigInteger}'s own parser takes quadratic time. */
    private static BigInteger parseDigits(String digits, int base) {
        if (digits.length() < 1000) {
            return new BigInteger(digits, base);
        }
        TruffleSafepoint.poll(null);
        int half = digits.length() / 2;
        return parseDigits(digits.substring(0, half), base)
                .multiply(BigInteger.valueOf(base).pow(digits.length() - half))
                .add(parseDigits(digits.substring(half), base));
    }

    static double parseFloat(String text) {
        String number = withoutUnderscores(text.strip().toLowerCase(Locale.ROOT), 10);
        String size = withoutSign(number);
        if (size.equals("inf") || size.equals("infinity")) {
            return number.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        if (size.equals("nan")) {
            return Double.NaN;
        }
        if (!size.matches("(\\d++\\.?+\\d*+|\\.\\d++)(e[+-]?\\d++)?")) {
            throw Errors.value("cannot read a float from " + Printer.brief(text));
        }
        return Double.parseDouble(number);
    }

    private static String withoutSign(String text) {
        return text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
    }

    /** Drops each underscore that stands between two digits. */
    private static String withoutUnderscores(String text, int base) {
        StringBuilder kept = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            boolean separates = text.charAt(i) == '_'
                    && i > 0
                    && i + 1 < text.length()
                    && Character.digit(text.charAt(i - 1), base) >= 0
                    && Character.digit(text.charAt(i + 1), base) >= 0;
            if (!separates) {
                kept.append(text.charAt(i));
            }
        }
        return kept.toString();
    }
}
