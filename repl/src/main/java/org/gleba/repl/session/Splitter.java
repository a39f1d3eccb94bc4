package org.gleba.repl.session;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.gleba.repl.session.Syntax.Kind;
import org.gleba.repl.session.Syntax.Piece;
import org.jspecify.annotations.Nullable;

/** One pass of {@link Syntax#spans}. The braces of an interpolation count as part of their string. */
final class Splitter {
    private static final String BRACE = "{";

    private final Language language;
    private final String code;
    private final List<Piece> pieces = new ArrayList<>();

    /** For each open brace, the quote of the string that it interpolates into, or {@link #BRACE}. */
    private final Deque<String> braces = new ArrayDeque<>();

    private int at;

    Splitter(Language language, String code) {
        this.language = language;
        this.code = code;
    }

    List<Piece> split() {
        while (at < code.length()) {
            if (Character.isWhitespace(peek(0))) {
                at++;
            } else {
                piece();
            }
        }
        return pieces;
    }

    private void piece() {
        int start = at;
        char first = peek(0);
        boolean js = language == Language.JS;
        String quote = quote();
        if (code.startsWith(js ? "//" : "#", at)) {
            skipPast("\n", 0);
            add(start, Kind.COMMENT, false);
        } else if (js && code.startsWith("/*", at)) {
            add(start, Kind.COMMENT, !skipPast("*/", 2));
        } else if (quote != null) {
            at += quote.length();
            string(start, quote);
        } else if (Character.isDigit(first)) {
            number(start);
        } else if (isWordPart(first)) {
            word(start);
        } else {
            symbol(start, first);
        }
    }

    private @Nullable String quote() {
        char first = peek(0);
        if (first == '"' || (first == '\'' && language != Language.GLEBA)) {
            boolean triple = language != Language.JS && peek(1) == first && peek(2) == first;
            return String.valueOf(first).repeat(triple ? 3 : 1);
        }
        boolean js = language == Language.JS && (first == '`' || (first == '/' && !followsValue()));
        return js ? String.valueOf(first) : null;
    }

    /** Tells a division from a regular expression. */
    private boolean followsValue() {
        if (pieces.isEmpty()) {
            return false;
        }
        Piece last = pieces.getLast();
        return last.nesting(code) < 0 || (last.kind() != Kind.SYMBOL && last.kind() != Kind.KEYWORD);
    }

    private void string(int start, String quote) {
        boolean manyLines = quote.length() > 1 || quote.equals("`");
        boolean raw = language == Language.GLEBA && manyLines;
        boolean interpolates = language == Language.GLEBA ? !raw : quote.equals("`");
        while (at < code.length() && (manyLines || peek(0) != '\n')) {
            if (code.startsWith(quote, at)) {
                at += quote.length();
                add(start, Kind.STRING, false);
                return;
            } else if (interpolates && code.startsWith("${", at)) {
                at += 2;
                braces.push(quote);
                add(start, Kind.STRING, false);
                return;
            }
            at = Math.min(code.length(), at + (peek(0) == '\\' && !raw ? 2 : 1));
        }
        add(start, Kind.STRING, true);
    }

    private void number(int start) {
        do {
            at++;
        } while (isWordPart(peek(0))
                || (peek(0) == '.' && Character.isDigit(peek(1)) && peek(-1) != '.')
                || ((peek(0) == '-' || peek(0) == '+') && peek(-1) == 'e' && Character.isDigit(peek(1))));
        add(start, Kind.NUMBER, false);
    }

    private void word(int start) {
        while (isWordPart(peek(0))) {
            at++;
        }
        String word = code.substring(start, at);
        boolean member = code.startsWith(".", start - 1) && !code.startsWith("..", start - 2);
        boolean opens =
                Syntax.openers(language).contains(word) && peek(0) == ' ' && (isWordPart(peek(1)) || peek(1) == '"');
        boolean keyword = !member && (opens || Syntax.keywords(language).contains(word));
        add(start, keyword ? Kind.KEYWORD : Kind.NAME, false);
    }

    private void symbol(int start, char symbol) {
        at += Character.charCount(code.codePointAt(at));
        if (symbol == '{') {
            braces.push(BRACE);
        } else if (symbol == '}' && !braces.isEmpty()) {
            String quote = braces.pop();
            if (!quote.equals(BRACE)) {
                string(start, quote);
                return;
            }
        }
        add(start, Kind.SYMBOL, false);
    }

    /** Goes to the end of the code if {@code end} is not there. */
    private boolean skipPast(String end, int kept) {
        int found = code.indexOf(end, at + 1);
        at = found < 0 ? code.length() : found + kept;
        return found >= 0;
    }

    private boolean isWordPart(char c) {
        return Character.isLetterOrDigit(c) || c == '_' || (c == '$' && language == Language.JS);
    }

    private char peek(int ahead) {
        return at + ahead < code.length() ? code.charAt(at + ahead) : '\0';
    }

    private void add(int start, Kind kind, boolean open) {
        pieces.add(new Piece(start, at, kind, open));
    }
}
