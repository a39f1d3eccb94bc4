package org.gleba.interop.csource;

/**
 * A token of C or C++.
 *
 * @param text its spelling, with no line splices
 * @param line counted from 1
 * @param startsLine whether it is the first of its line, as the preprocessor counts lines
 */
public record Token(Kind kind, String text, int start, int end, int line, boolean startsLine) {
    public enum Kind {
        IDENTIFIER,
        NUMBER,
        STRING,
        CHARACTER,
        PUNCTUATOR
    }

    public boolean is(String spelling) {
        return text.equals(spelling);
    }

    public boolean startsDirective() {
        return startsLine && is("#");
    }
}
