package org.gleba.language.values;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** A format of Python's mini-language: {@code [[fill]align][sign][z][#][0][width][, or _][.precision][type]}. */
public final class Format {
    private static final int LARGEST_NUMBER = 100_000;
    private static final int NONE = 0;

    private final String spec;
    private int offset;
    private String fill = " ";
    private int align;
    private final int sign;
    private final boolean noNegativeZero;
    private final boolean alternate;
    private final boolean zeros;
    private final int width;
    private final int separator;
    private final int precision;
    private final int type;

    public Format(String spec) {
        this.spec = spec;
        int second = spec.isEmpty() ? 0 : spec.offsetByCodePoints(0, 1);
        boolean filled = second < spec.length() && "<>^=".indexOf(spec.charAt(second)) >= 0;
        if (filled) {
            fill = spec.substring(0, second);
            offset = second;
        }
        align = take("<>^=");
        sign = take("+- ");
        noNegativeZero = take("z") != NONE;
        alternate = take("#") != NONE;
        zeros = take("0") != NONE;
        if (zeros && !filled) {
            fill = "0";
        }
        width = number();
        separator = take(",_");
        boolean point = take(".") != NONE;
        precision = point ? number() : -1;
        type = take("bcdeEfFgGnosxX%");
        if (offset < spec.length() || (point && precision < 0)) {
            throw new GlebaError(
                    ErrorKind.VALUE, "'" + spec + "' is not a format", "formats look like .2f, >8, 08x or ,d");
        }
    }

    private int take(String choices) {
        return offset < spec.length() && choices.indexOf(spec.charAt(offset)) >= 0 ? spec.charAt(offset++) : NONE;
    }

    private int number() {
        int value = -1;
        for (int digit = take("0123456789"); digit != NONE; digit = take("0123456789")) {
            value = Math.max(value, 0) * 10 + digit - '0';
            if (value > LARGEST_NUMBER) {
                throw Errors.value("a format's width and precision are at most " + LARGEST_NUMBER);
            }
        }
        return value;
    }

    public String apply(Object value) {
        Object number = value instanceof Boolean && type == NONE ? null : Numbers.read(value);
        if (number == null) {
            return text(value);
        }
        if (Numbers.isInt(number) && (type == NONE || "bcdnoxX".indexOf(type) >= 0)) {
            return integer(number);
        }
        if (type != NONE && "eEfFgGn%".indexOf(type) < 0) {
            throw mismatch(value);
        }
        return real(Numbers.toDouble(number));
    }

    private String text(Object value) {
        if ((type != NONE && type != 's') || sign != NONE || alternate || separator != NONE || align == '=') {
            throw mismatch(value);
        }
        String text = Printer.str(value);
        if (precision >= 0 && precision < Strings.length(text)) {
            text = text.substring(0, text.offsetByCodePoints(0, precision));
        }
        return pad("", text, align == NONE ? '<' : align);
    }

    private String integer(Object number) {
        BigInteger value = Numbers.toBig(number);
        if (precision >= 0) {
            throw mismatch(number);
        }
        if (type == 'c') {
            if (value.bitLength() >= Integer.SIZE || !Character.isValidCodePoint(value.intValue())) {
                throw Errors.value(Printer.brief(number) + " is not a code point");
            }
            return pad("", Character.toString(value.intValue()), align == NONE ? '>' : align);
        }
        int radix = switch (type) {
            case 'b' -> 2;
            case 'o' -> 8;
            case 'x', 'X' -> 16;
            default -> 10;
        };
        String prefix = alternate && radix != 10 ? "0" + (char) type : "";
        return assemble(value.signum() < 0, prefix, value.abs().toString(radix), "", radix == 10 ? 3 : 4);
    }

    private String real(double value) {
        double size = Math.abs(type == '%' ? value * 100 : value);
        String text = Double.isFinite(size) ? digits(size) : FloatText.shortest(size);
        boolean negative = Double.compare(value, 0.0) < 0;
        if (noNegativeZero && Double.isFinite(size) && Double.parseDouble(text) == 0) {
            negative = false;
        }
        int whole = 0;
        while (whole < text.length() && Character.isDigit(text.charAt(whole))) {
            whole++;
        }
        String rest = text.substring(whole);
        if (alternate && whole > 0 && !rest.startsWith(".")) {
            rest = "." + rest;
        }
        return assemble(negative, "", text.substring(0, whole), rest + (type == '%' ? "%" : ""), 3);
    }

    private String digits(double size) {
        if (type == NONE && precision < 0) {
            return FloatText.shortest(size);
        }
        BigDecimal exact = new BigDecimal(size);
        int places = precision < 0 ? 6 : precision;
        return switch (type) {
            case 'f', 'F', '%' -> exact.setScale(places, RoundingMode.HALF_EVEN).toPlainString();
            case 'e', 'E' -> FloatText.scientific(round(exact, places + 1), places + 1);
            default -> general(exact, Math.max(places, 1));
        };
    }

    private String general(BigDecimal exact, int digits) {
        BigDecimal rounded = round(exact, digits);
        int exponent = FloatText.exponent(rounded);
        BigDecimal shown = alternate
                ? rounded.setScale(digits - 1 - exponent, RoundingMode.UNNECESSARY)
                : rounded.stripTrailingZeros();
        if (exponent < -4 || exponent >= (type == NONE ? digits - 1 : digits)) {
            return FloatText.scientific(shown, alternate ? digits : shown.precision());
        }
        return shown.toPlainString() + (type == NONE && shown.scale() <= 0 ? ".0" : "");
    }

    private static BigDecimal round(BigDecimal exact, int digits) {
        return exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
    }

    private String assemble(boolean negative, String prefix, String whole, String rest, int groupSize) {
        String lead = (negative ? "-" : (sign == '+' || sign == ' ' ? Character.toString(sign) : "")) + prefix;
        int alignment = align != NONE ? align : (zeros ? '=' : '>');
        String body = whole;
        if (separator != NONE && !whole.isEmpty()) {
            boolean groupsZeros = alignment == '=' && fill.equals("0");
            body = group(whole, groupSize, groupsZeros ? width - lead.length() - rest.length() : 0);
        }
        body += rest;
        return pad(lead, Character.isUpperCase(type) ? body.toUpperCase(Locale.ROOT) : body, alignment);
    }

    private String group(String digits, int groupSize, int leastWidth) {
        StringBuilder reversed = new StringBuilder();
        for (int i = 0; i < digits.length() || reversed.length() < leastWidth; i++) {
            if (i > 0 && i % groupSize == 0) {
                reversed.append((char) separator);
            }
            reversed.append(i < digits.length() ? digits.charAt(digits.length() - 1 - i) : '0');
        }
        return reversed.reverse().toString();
    }

    private String pad(String lead, String body, int alignment) {
        int missing = Math.max(0, width - lead.length() - Strings.length(body));
        return switch (alignment) {
            case '<' -> lead + body + fill.repeat(missing);
            case '=' -> lead + fill.repeat(missing) + body;
            case '^' -> fill.repeat(missing / 2) + lead + body + fill.repeat(missing - missing / 2);
            default -> fill.repeat(missing) + lead + body;
        };
    }

    private GlebaError mismatch(Object value) {
        return Errors.value("the format '" + spec + "' does not apply to " + Values.describe(value));
    }
}
