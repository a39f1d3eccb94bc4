package org.gleba.stdlib.table;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number as a cell spells it.
 *
 * @param plain as Java spells it, with no thousands separators
 * @param mark the decimal mark that the spelling implies, or {@link #NO_MARK}
 * @param doubtful whether the mark may as well separate thousands, as in 1,234; {@code plain} takes it for decimals
 */
record Numeral(String plain, char mark, boolean doubtful) {
    static final char NO_MARK = 0;

    /** Room for every digit of an f64. */
    private static final int MAX_LENGTH = 1100;

    /** Digits in groups of three, or India's of two and three. Only a decimal comma makes a plain space safe. */
    private static final Pattern GROUPED = Pattern.compile("(?<whole>[+-]?[1-9]\\d{0,2}"
            + "(?:(?<group>[.,'\u2019\u00a0\u202f]| (?=.*,))\\d{3}(?:\\k<group>\\d{3})*+|(?:,\\d\\d)+,\\d{3}))"
            + "(?:(?<mark>[.,])(?<fraction>\\d+))?");

    /** Null if the text is no number. */
    static @Nullable Numeral parse(String cell) {
        if (cell.isEmpty() || cell.length() > MAX_LENGTH) {
            return null;
        }
        String text = cell.replace('\u2212', '-');
        int start = afterSign(text, 0);
        int wholeEnd = afterDigits(text, start);
        char mark = at(text, wholeEnd) == '.' || at(text, wholeEnd) == ',' ? text.charAt(wholeEnd) : NO_MARK;
        int end = mark == NO_MARK ? wholeEnd : afterDigits(text, wholeEnd + 1);
        if (end - start == (mark == NO_MARK ? 0 : 1)) {
            return word(text, start);
        }
        if (afterExponent(text, end) < text.length()) {
            return grouped(text);
        }
        boolean doubtful = end == text.length()
                && end - wholeEnd == ",000".length()
                && wholeEnd > start
                && wholeEnd - start <= 3
                && text.charAt(start) != '0';
        return new Numeral(text.replace(',', '.'), mark, doubtful);
    }

    /** The other reading of a doubtful one. */
    String asThousands() {
        return plain.replace(".", "");
    }

    private static @Nullable Numeral word(String text, int start) {
        String word = text.substring(start);
        if (word.equalsIgnoreCase("nan")) {
            return new Numeral("NaN", NO_MARK, false);
        }
        boolean infinite = word.equalsIgnoreCase("inf") || word.equalsIgnoreCase("infinity");
        return infinite ? new Numeral(text.substring(0, start) + "Infinity", NO_MARK, false) : null;
    }

    private static @Nullable Numeral grouped(String text) {
        Matcher parts = GROUPED.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        String group = Objects.requireNonNullElse(parts.group("group"), ",");
        String whole = parts.group("whole").replace(group, "");
        String mark = parts.group("mark");
        if (mark == null) {
            return new Numeral(whole, group.equals(",") ? '.' : group.equals(".") ? ',' : NO_MARK, false);
        }
        return mark.equals(group) ? null : new Numeral(whole + "." + parts.group("fraction"), mark.charAt(0), false);
    }

    private static int afterExponent(String text, int start) {
        if (at(text, start) != 'e' && at(text, start) != 'E') {
            return start;
        }
        int digits = afterSign(text, start + 1);
        int end = afterDigits(text, digits);
        return end > digits ? end : start;
    }

    private static int afterSign(String text, int start) {
        return at(text, start) == '-' || at(text, start) == '+' ? start + 1 : start;
    }

    private static int afterDigits(String text, int start) {
        int end = start;
        while (at(text, end) >= '0' && at(text, end) <= '9') {
            end++;
        }
        return end;
    }

    private static char at(String text, int position) {
        return position < text.length() ? text.charAt(position) : ' ';
    }
}
