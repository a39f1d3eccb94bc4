package org.gleba.language.syntax;

import java.math.BigInteger;

/** Reads numbers, which are spelled as in Python, except that a decimal point needs a digit after it. */
final class NumberLiterals {
    /** Converting digits takes quadratic time. */
    private static final int MAX_LENGTH = 10_000;

    private NumberLiterals() {}

    /** Passes over the number at the scanner's position, and says which kind it is. */
    static Token.Kind scan(Scanner scanner) {
        int start = scanner.position();
        int radix = scanner.peek() == '0' ? radix(scanner.peek(1)) : 10;
        boolean isFloat = false;
        if (radix == 10) {
            isFloat = decimal(scanner);
        } else {
            scanner.next();
            scanner.next();
            if (!digits(scanner, radix)) {
                throw malformed(scanner, start);
            }
        }
        if (Scanner.continuesWord(scanner.peek())) {
            throw malformed(scanner, start);
        }
        if (scanner.position() - start > MAX_LENGTH) {
            throw scanner.error(start, "this number is too long", "a literal has at most " + MAX_LENGTH + " digits");
        }
        String text = scanner.since(start).text();
        if (!isFloat && radix == 10 && text.startsWith("0") && integer(text).signum() != 0) {
            throw scanner.error(start, "an integer cannot start with a zero", "an octal number starts with 0o");
        }
        return isFloat ? Token.Kind.FLOAT : Token.Kind.INT;
    }

    static BigInteger integer(String text) {
        String digits = text.replace("_", "");
        int radix = digits.length() > 2 ? radix(digits.charAt(1)) : 10;
        return new BigInteger(radix == 10 ? digits : digits.substring(2), radix);
    }

    static double real(String text) {
        return Double.parseDouble(text.replace("_", ""));
    }

    private static boolean decimal(Scanner scanner) {
        int start = scanner.position();
        boolean isFloat = false;
        digits(scanner, 10);
        if (scanner.peek() == '.' && Scanner.isDigit(scanner.peek(1))) {
            scanner.next();
            isFloat = digits(scanner, 10);
        } else if (scanner.peek() == '.' && scanner.peek(1) != '.' && !Scanner.startsWord(scanner.peek(1))) {
            scanner.next();
            throw scanner.error(start, "a decimal point needs a digit after it", "write 1.0, not 1.");
        }
        if (scanner.peek() == 'e' || scanner.peek() == 'E') {
            boolean signed = scanner.peek(1) == '+' || scanner.peek(1) == '-';
            if (Scanner.isDigit(scanner.peek(signed ? 2 : 1))) {
                scanner.next();
                if (signed) {
                    scanner.next();
                }
                isFloat = digits(scanner, 10);
            }
        }
        return isFloat;
    }

    private static boolean digits(Scanner scanner, int radix) {
        int start = scanner.position();
        while (Scanner.digit(scanner.peek(scanner.peek() == '_' ? 1 : 0), radix) >= 0) {
            scanner.next();
        }
        return scanner.position() > start;
    }

    private static int radix(int letter) {
        return switch (letter) {
            case 'x', 'X' -> 16;
            case 'o', 'O' -> 8;
            case 'b', 'B' -> 2;
            default -> 10;
        };
    }

    private static SourceError malformed(Scanner scanner, int start) {
        boolean suffix = "fFuUlL".indexOf(scanner.peek()) >= 0;
        while (Scanner.continuesWord(scanner.peek())) {
            scanner.next();
        }
        return scanner.error(
                start, "this is not a valid number", suffix ? "numbers have no suffix; to cast, write f32(1.5)" : null);
    }
}
