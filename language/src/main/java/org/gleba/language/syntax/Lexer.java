package org.gleba.language.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.gleba.interop.error.ErrorKind;
import org.gleba.language.syntax.Token.Kind;

/** Splits a script into tokens. An interpolation's tokens lie between those of its string's pieces. */
final class Lexer {
    private static final String RAW_QUOTE = "\"\"\"";
    private static final int MAX_STRING_DEPTH = 100;
    private static final int BYTE_ORDER_MARK = 0xFEFF;
    static final Set<String> KEYWORDS = Set.of(
            "and",
            "break",
            "catch",
            "continue",
            "else",
            "false",
            "finally",
            "fn",
            "for",
            "if",
            "import",
            "in",
            "let",
            "nil",
            "not",
            "or",
            "return",
            "throw",
            "true",
            "try",
            "var",
            "while");

    /** Longest first. Some belong to other languages, and are here only so that the parser can give a hint. */
    private static final List<String> LONG_SYMBOLS = List.of(
            "**=", "//=", "<<=", ">>=", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "+=", "-=", "*=", "/=", "%=",
            "@=", "&=", "|=", "^=", "=>", "..", "&&", "||", "->", "/*");

    private static final String SHORT_SYMBOLS = "()[]{},:;.=+-*/%@&|^~<>!?";

    private final Scanner scanner;
    private final List<Token> tokens = new ArrayList<>();
    private boolean startsLine = true;
    private int stringDepth;

    private Lexer(SourceText source) {
        scanner = new Scanner(source);
    }

    /** An error is kept until the parser reaches it, since the parser may find an earlier one. */
    static Tokens tokenize(SourceText source) {
        Lexer lexer = new Lexer(source);
        try {
            lexer.script();
            return new Tokens(lexer.tokens, null);
        } catch (SourceError error) {
            lexer.add(Kind.ERROR, "", lexer.scanner.position());
            return new Tokens(lexer.tokens, error);
        }
    }

    private void script() {
        if (scanner.peek() == BYTE_ORDER_MARK) {
            scanner.next();
        }
        while (true) {
            skipBlanks();
            if (scanner.peek() == '#') {
                while (!scanner.atLineEnd()) {
                    scanner.next();
                }
            }
            if (scanner.peek() == Scanner.END) {
                break;
            } else if (scanner.atLineEnd()) {
                scanner.next();
                startsLine = true;
            } else {
                token();
            }
        }
        add(Kind.END, "", scanner.position());
    }

    private void skipBlanks() {
        while (scanner.peek() == ' ' || scanner.peek() == '\t' || scanner.peek() == '\f') {
            scanner.next();
        }
    }

    private void token() {
        int start = scanner.position();
        int first = scanner.peek();
        if (Scanner.startsWord(first)) {
            do {
                scanner.next();
            } while (Scanner.continuesWord(scanner.peek()));
            String word = scanner.since(start).text();
            add(KEYWORDS.contains(word) ? Kind.KEYWORD : Kind.NAME, word, start);
        } else if (Scanner.isDigit(first) || (first == '.' && Scanner.isDigit(scanner.peek(1)))) {
            Kind kind = NumberLiterals.scan(scanner);
            add(kind, scanner.since(start).text(), start);
        } else if (scanner.accept(RAW_QUOTE)) {
            rawString(start);
        } else if (scanner.accept("\"")) {
            string(start);
        } else {
            symbol(start);
        }
    }

    private void symbol(int start) {
        for (String symbol : LONG_SYMBOLS) {
            if (scanner.accept(symbol)) {
                add(Kind.SYMBOL, symbol, start);
                return;
            }
        }
        int character = scanner.next();
        if (SHORT_SYMBOLS.indexOf(character) < 0) {
            throw scanner.error(start, "unexpected character " + show(character), Hints.forCharacter(character));
        }
        add(Kind.SYMBOL, Character.toString(character), start);
    }

    private static String show(int character) {
        boolean plain = character > ' ' && character < 127;
        return plain ? Character.toString(character) : String.format(Locale.ROOT, "U+%04X", character);
    }

    private void rawString(int start) {
        Span opening = scanner.since(start);
        StringBuilder text = new StringBuilder();
        while (!scanner.accept(RAW_QUOTE)) {
            int character = scanner.accept("\r\n") ? '\n' : scanner.next();
            if (character == Scanner.END) {
                throw new SourceError(
                        ErrorKind.SYNTAX, opening, "this string is never closed", "end it with " + RAW_QUOTE, true);
            }
            text.appendCodePoint(character);
        }
        add(Kind.STRING, text.toString(), start);
    }

    private void string(int start) {
        StringBuilder text = new StringBuilder();
        int pieceStart = start;
        while (!scanner.accept("\"")) {
            requireSameLine(start);
            if (scanner.accept("${")) {
                add(pieceStart == start ? Kind.STRING_HEAD : Kind.STRING_MIDDLE, text.toString(), pieceStart);
                text.setLength(0);
                interpolation(start);
                pieceStart = scanner.position();
                scanner.next();
            } else {
                text.appendCodePoint(scanner.peek() == '\\' ? Escapes.read(scanner) : scanner.next());
            }
        }
        add(pieceStart == start ? Kind.STRING : Kind.STRING_TAIL, text.toString(), pieceStart);
    }

    /** Reads up to the brace that closes an interpolation. */
    private void interpolation(int stringStart) {
        if (++stringDepth > MAX_STRING_DEPTH) {
            throw scanner.error(
                    stringStart, "strings are nested too deeply", "the limit is " + MAX_STRING_DEPTH + " levels");
        }
        int brackets = 0;
        skipBlanks();
        while (brackets > 0 || (scanner.peek() != '}' && scanner.peek() != ':')) {
            requireSameLine(stringStart);
            if ("([{".indexOf(scanner.peek()) >= 0) {
                brackets++;
            } else if (")]}".indexOf(scanner.peek()) >= 0) {
                brackets--;
            }
            token();
            skipBlanks();
        }
        if (scanner.accept(":")) {
            int start = scanner.position();
            while (scanner.peek() != '}') {
                requireSameLine(stringStart);
                scanner.next();
            }
            add(Kind.FORMAT, scanner.since(start).text(), start);
        }
        stringDepth--;
    }

    private void requireSameLine(int stringStart) {
        if (scanner.atLineEnd()) {
            throw scanner.error(
                    stringStart,
                    "this string is not closed on its line",
                    stringDepth > 0
                            ? "close each ${ with }, or write \\${ for the text itself"
                            : "a string of several lines goes between " + RAW_QUOTE + " and " + RAW_QUOTE);
        }
    }

    private void add(Kind kind, String text, int start) {
        tokens.add(new Token(kind, text, scanner.since(start), startsLine));
        startsLine = false;
    }
}
