package org.gleba.language.syntax;

/** Reads the backslash escapes in strings. */
final class Escapes {
    private Escapes() {}

    /** Passes over the escape at the scanner's position, and gives the code point that it stands for. */
    static int read(Scanner scanner) {
        int start = scanner.position();
        scanner.next();
        int letter = scanner.atLineEnd() ? Scanner.END : scanner.next();
        return switch (letter) {
            case 'n' -> '\n';
            case 't' -> '\t';
            case 'r' -> '\r';
            case 'a' -> 7;
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'v' -> 11;
            case '0' -> 0;
            case '\\', '"', '\'', '$' -> letter;
            case 'x' -> hex(scanner, start, 2);
            case 'u' -> hex(scanner, start, 4);
            case 'U' -> hex(scanner, start, 8);
            default ->
                throw scanner.error(
                        start, "unknown escape in a string", "write \\\\ for a backslash, or use a raw \"\"\" string");
        };
    }

    private static int hex(Scanner scanner, int start, int digits) {
        int value = 0;
        for (int i = 0; i < digits; i++) {
            int digit = Scanner.digit(scanner.peek(), 16);
            if (digit < 0) {
                throw scanner.error(start, "this escape needs " + digits + " hexadecimal digits", null);
            }
            scanner.next();
            value = value * 16 + digit;
        }
        if (!Character.isValidCodePoint(value)) {
            throw scanner.error(start, "this escape is not a Unicode character", null);
        }
        return value;
    }
}
