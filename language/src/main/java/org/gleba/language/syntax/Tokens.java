package org.gleba.language.syntax;

import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.jspecify.annotations.Nullable;

/** The parser's position in a script's tokens. */
final class Tokens {
    private final List<Token> tokens;
    private final @Nullable SourceError lexerError;
    private int position;
    private boolean linesMatter = true;
    private @Nullable Token openBracket;

    Tokens(List<Token> tokens, @Nullable SourceError lexerError) {
        this.tokens = tokens;
        this.lexerError = lexerError;
    }

    /** What was in force outside a bracket. */
    record Outside(boolean linesMatter, @Nullable Token bracket) {}

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.clamp((long) position + ahead, 0, tokens.size() - 1));
    }

    Token previous() {
        return peek(-1);
    }

    Token next() {
        Token token = peek();
        position++;
        return token;
    }

    boolean at(String spelling) {
        return peek().is(spelling);
    }

    /** Whether the next token is cut off from the current statement by a line end. */
    boolean atLineBreak() {
        return linesMatter && peek().startsLine();
    }

    boolean accept(String spelling) {
        boolean found = at(spelling);
        if (found) {
            position++;
        }
        return found;
    }

    boolean acceptOnLine(String spelling) {
        return !atLineBreak() && accept(spelling);
    }

    void expect(String spelling) {
        if (!accept(spelling)) {
            throw expected("'" + spelling + "'");
        }
    }

    Stmt.Single name(String what) {
        Token token = peek();
        if (token.kind() == Token.Kind.KEYWORD) {
            throw expected(what, "'" + token.text() + "' is a keyword");
        } else if (token.kind() != Token.Kind.NAME) {
            throw expected(what, null);
        }
        return new Stmt.Single(next().span(), token.text());
    }

    Token word(String what) {
        if (!peek().isWord()) {
            throw expected(what, null);
        }
        return next();
    }

    /** Passes an opening bracket. */
    Outside open(String bracket, boolean linesMatterInside) {
        expect(bracket);
        return enter(linesMatterInside);
    }

    /** Treats the previous token as an opening bracket. */
    Outside enter(boolean linesMatterInside) {
        Outside outside = new Outside(linesMatter, openBracket);
        linesMatter = linesMatterInside;
        openBracket = previous();
        return outside;
    }

    void close(String bracket, Outside outside) {
        expect(bracket);
        leave(outside);
    }

    void leave(Outside outside) {
        linesMatter = outside.linesMatter();
        openBracket = outside.bracket();
    }

    /** After an item of a list: passes its comma, which only the last item may lack. */
    void separator(String closing) {
        if (!accept(",") && !at(closing)) {
            throw expected("',' or '" + closing + "'");
        }
    }

    /** From the start of {@code first} to the end of the previous token. */
    Span since(Token first) {
        return first.span().to(previous().span());
    }

    SourceError expected(String what) {
        return expected(what, Hints.forPair(previous(), peek()));
    }

    SourceError expected(String what, @Nullable String hint) {
        Token found = peek();
        if (found.kind() == Token.Kind.ERROR && lexerError != null) {
            return lexerError;
        } else if (found.kind() != Token.Kind.END) {
            return error(found.span(), "expected " + what + ", found " + found.describe(), hint);
        } else if (openBracket != null) {
            String message = "this " + openBracket.describe() + " is never closed";
            return new SourceError(ErrorKind.SYNTAX, openBracket.span(), message, null, true);
        }
        String message = "expected " + what + " after " + previous().describe();
        return new SourceError(ErrorKind.SYNTAX, previous().span(), message, hint, true);
    }

    static SourceError error(Span span, String message, @Nullable String hint) {
        return new SourceError(ErrorKind.SYNTAX, span, message, hint);
    }
}
