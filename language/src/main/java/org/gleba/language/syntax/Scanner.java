package org.gleba.language.syntax;

import org.gleba.interop.error.ErrorKind;
import org.jspecify.annotations.Nullable;

/** A position in a script's characters. */
final class Scanner {
    /** What {@link #peek} gives past the last character. */
    static final int END = -1;

    private final SourceText source;
    private final String text;
    private int position;

    Scanner(SourceText source) {
        this.source = source;
        this.text = source.text();
    }

    int position() {
        return position;
    }

    int peek() {
        return peek(0);
    }

    int peek(int ahead) {
        return position + ahead < text.length() ? text.codePointAt(position + ahead) : END;
    }

    int next() {
        int character = peek();
        if (character != END) {
            position += Character.charCount(character);
        }
        return character;
    }

    boolean accept(String expected) {
        boolean found = text.startsWith(expected, position);
        if (found) {
            position += expected.length();
        }
        return found;
    }

    boolean atLineEnd() {
        int character = peek();
        return character == END || character == '\n' || character == '\r';
    }

    Span since(int start) {
        return new Span(source, start, position);
    }

    SourceError error(int start, String message, @Nullable String hint) {
        return new SourceError(ErrorKind.SYNTAX, since(start), message, hint);
    }

    static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    /** The value of an ASCII digit in that radix, or -1. */
    static int digit(int character, int radix) {
        return character >= 0 && character < 128 ? Character.digit(character, radix) : -1;
    }

    static boolean startsWord(int character) {
        return character == '_' || (character != END && Character.isUnicodeIdentifierStart(character));
    }

    static boolean continuesWord(int character) {
        return character != END
                && Character.isUnicodeIdentifierPart(character)
                && !Character.isIdentifierIgnorable(character);
    }
}
