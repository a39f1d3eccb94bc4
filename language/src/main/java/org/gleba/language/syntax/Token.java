package org.gleba.language.syntax;

/**
 * One word, symbol or literal.
 *
 * @param text a word's or symbol's spelling, or a string's contents
 * @param startsLine whether a line ends between the previous token and this one
 */
record Token(Kind kind, String text, Span span, boolean startsLine) {
    enum Kind {
        NAME,
        KEYWORD,
        SYMBOL,
        INT,
        FLOAT,
        /** A whole string that has no interpolation. */
        STRING,
        /** The text of a string up to its first interpolation. */
        STRING_HEAD,
        /** The text between two interpolations. */
        STRING_MIDDLE,
        /** The text after the last interpolation. */
        STRING_TAIL,
        /** What follows the colon in an interpolation. */
        FORMAT,
        /** Where the lexer gave up. */
        ERROR,
        END
    }

    /** Whether this is that keyword or symbol. */
    boolean is(String spelling) {
        return (kind == Kind.KEYWORD || kind == Kind.SYMBOL) && text.equals(spelling);
    }

    boolean isName(String spelling) {
        return kind == Kind.NAME && text.equals(spelling);
    }

    boolean isWord() {
        return kind == Kind.NAME || kind == Kind.KEYWORD;
    }

    String describe() {
        return switch (kind) {
            case NAME, KEYWORD, SYMBOL -> "'" + text + "'";
            case INT, FLOAT -> "a number";
            case STRING, STRING_HEAD -> "a string";
            case STRING_MIDDLE, STRING_TAIL -> "'}'";
            case FORMAT -> "':'";
            case ERROR, END -> "the end of the script";
        };
    }
}
