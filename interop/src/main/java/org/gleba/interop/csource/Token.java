package org.gleba.interop.csource;

import java.util.List;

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

    public boolean isIdentifier() {
        return kind == Kind.IDENTIFIER;
    }

    /** Their spellings, with one space where the source has any. */
    static String join(List<Token> tokens) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < tokens.size(); i++) {
            boolean apart = i > 0 && tokens.get(i - 1).end != tokens.get(i).start;
            text.append(apart ? " " : "").append(tokens.get(i).text);
        }
        return text.toString();
    }

    public boolean startsDirective() {
        return startsLine && is("#");
    }
}
