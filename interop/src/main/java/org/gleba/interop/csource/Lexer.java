package org.gleba.interop.csource;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Splits C or C++ into tokens, without comments. It rejects nothing: errors are for the compiler to find. */
public final class Lexer {
    private static final List<String> OPERATORS = List.of(
            "<<<", ">>>", "<<=", ">>=", "<=>", "...", "->*", "::", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=",
            "&&", "||", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##", ".*", "%:");
    private static final Set<String> RAW_PREFIXES = Set.of("R", "LR", "uR", "UR", "u8R");
    private static final Set<String> PREFIXES = Set.of("L", "u", "U", "u8");
    private static final int LONGEST_DELIMITER = 16;

    private final String source;
    private final StringBuilder spelling = new StringBuilder();
    private int at;
    private int end;
    private int line = 1;
    private int counted;

    private Lexer(String source) {
        this.source = source;
        this.at = afterSplices(0);
    }

    public static List<Token> tokens(String source) {
        return new Lexer(source).all();
    }

    /** The index after the last token on the line of the token at an index. */
    public static int lineEnd(List<Token> tokens, int index) {
        int next = index + 1;
        while (next < tokens.size() && !tokens.get(next).startsLine()) {
            next++;
        }
        return next;
    }

    private List<Token> all() {
        List<Token> tokens = new ArrayList<>();
        boolean startsLine = true;
        while (more()) {
            char c = peek();
            if (c <= ' ') {
                startsLine |= c == '\n';
                skip();
            } else if (c == '/' && second() == '/') {
                while (more() && peek() != '\n') {
                    skip();
                }
            } else if (c == '/' && second() == '*') {
                blockComment();
            } else {
                tokens.add(token(startsLine));
                startsLine = false;
            }
        }
        return tokens;
    }

    private void blockComment() {
        skip();
        skip();
        while (more() && !(peek() == '*' && second() == '/')) {
            skip();
        }
        skip();
        skip();
    }

    private Token token(boolean startsLine) {
        int start = at;
        for (; counted < start; counted++) {
            line += source.charAt(counted) == '\n' ? 1 : 0;
        }
        spelling.setLength(0);
        Token.Kind kind = scan();
        String text = spelling.toString();
        return new Token(kind, text.equals("%:") ? "#" : text, start, end, line, startsLine);
    }

    private Token.Kind scan() {
        char c = peek();
        if (isDigit(c) || (c == '.' && isDigit(second()))) {
            return number();
        }
        if (isWordPart(c)) {
            return word();
        }
        return c == '"' || c == '\'' ? quoted() : punctuator();
    }

    private Token.Kind number() {
        char last = take();
        while (isWordPart(peek())
                || peek() == '.'
                || (peek() == '\'' && isWordPart(second()))
                || ((peek() == '+' || peek() == '-') && "eEpP".indexOf(last) >= 0)) {
            last = take();
        }
        return Token.Kind.NUMBER;
    }

    private Token.Kind word() {
        while (isWordPart(peek())) {
            take();
        }
        if (peek() == '"' && RAW_PREFIXES.contains(spelling.toString())) {
            return raw();
        }
        boolean prefix = (peek() == '"' || peek() == '\'') && PREFIXES.contains(spelling.toString());
        return prefix ? quoted() : Token.Kind.IDENTIFIER;
    }

    private Token.Kind raw() {
        int open = source.indexOf('(', at, Math.min(source.length(), at + LONGEST_DELIMITER + 2));
        if (open < 0) {
            return quoted();
        }
        String closer = ")" + source.substring(at + 1, open) + "\"";
        int close = source.indexOf(closer, open);
        end = close < 0 ? source.length() : close + closer.length();
        spelling.append(source, at, end);
        at = afterSplices(end);
        return Token.Kind.STRING;
    }

    /** A literal that is not closed ends with its line, as an apostrophe under {@code #if 0} must. */
    private Token.Kind quoted() {
        char quote = take();
        while (more() && peek() != '\n') {
            char c = take();
            if (c == quote) {
                break;
            }
            if (c == '\\' && more()) {
                take();
            }
        }
        return quote == '"' ? Token.Kind.STRING : Token.Kind.CHARACTER;
    }

    private Token.Kind punctuator() {
        char first = take();
        char second = peek();
        for (String operator : OPERATORS) {
            if (operator.charAt(0) == first
                    && operator.charAt(1) == second
                    && (operator.length() == 2 || operator.charAt(2) == second())) {
                while (spelling.length() < operator.length()) {
                    take();
                }
                break;
            }
        }
        return Token.Kind.PUNCTUATOR;
    }

    private boolean more() {
        return at < source.length();
    }

    private char peek() {
        return charAt(at);
    }

    private char second() {
        return charAt(afterSplices(at + 1));
    }

    private char take() {
        char c = peek();
        spelling.append(c);
        end = at + 1;
        skip();
        return c;
    }

    private void skip() {
        at = afterSplices(at + 1);
    }

    private int afterSplices(int from) {
        int index = from;
        while (charAt(index) == '\\') {
            int next = charAt(index + 1) == '\r' ? index + 2 : index + 1;
            if (charAt(next) != '\n') {
                break;
            }
            index = next + 1;
        }
        return index;
    }

    private char charAt(int index) {
        return index < source.length() ? source.charAt(index) : 0;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isWordPart(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_' || c == '$' || c > 127;
    }
}
