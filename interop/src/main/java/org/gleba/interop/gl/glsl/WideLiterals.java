package org.gleba.interop.gl.glsl;

import org.jspecify.annotations.Nullable;

/**
 * NVIDIA's compiler may drop the last bit of a double constant. So that, and for caution a large 64-bit integer,
 * is put together from its words, where the compiler cannot see it.
 */
final class WideLiterals {
    /** A whole number of quarters survives, if it is small. */
    private static final double SAFE_BELOW = 1024;

    private WideLiterals() {}

    /** Where the number that starts there ends, with its suffix. */
    static int end(String code, int start) {
        boolean hexadecimal = code.startsWith("0x", start);
        int end = start + 1;
        for (; end < code.length(); end++) {
            char next = code.charAt(end);
            boolean exponentSign = !hexadecimal && next == '-' && Character.toLowerCase(code.charAt(end - 1)) == 'e';
            if (!Character.isLetterOrDigit(next) && next != '.' && !exponentSign) {
                break;
            }
        }
        return end;
    }

    /** An expression with the same value, or null if the literal is safe. */
    static @Nullable String hide(String literal) {
        if (literal.endsWith("LF")) {
            double value = Double.parseDouble(literal.substring(0, literal.length() - 2));
            boolean safe = value < SAFE_BELOW && 4 * value == Math.rint(4 * value);
            return safe ? null : "special_f64" + words(Double.doubleToRawLongBits(value));
        } else if (!literal.endsWith("L")) {
            return null;
        }
        boolean unsigned = literal.endsWith("UL");
        String digits = literal.substring(0, literal.length() - (unsigned ? 2 : 1));
        long bits = digits.startsWith("0x")
                ? Long.parseUnsignedLong(digits.substring(2), 16)
                : Long.parseUnsignedLong(digits);
        if (bits >>> (Integer.SIZE - 1) == 0) {
            return null;
        }
        return unsigned ? "special_u64" + words(bits) : "int64_t(special_u64" + words(bits) + ")";
    }

    private static String words(long bits) {
        return "(" + GlslDialect.word(bits >>> Integer.SIZE) + ", " + GlslDialect.word(bits) + ")";
    }
}
