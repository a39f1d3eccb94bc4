package org.gleba.language.syntax;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.gleba.language.syntax.Token.Kind;
import org.jspecify.annotations.Nullable;

/** Parses expressions, by precedence climbing. */
final class ExpressionParser {
    private final Parser parser;
    private final Tokens tokens;
    private final Nesting nesting;

    ExpressionParser(Parser parser, Tokens tokens, Nesting nesting) {
        this.parser = parser;
        this.tokens = tokens;
        this.nesting = nesting;
    }

    Expr expression() {
        return operand(Precedence.LOWEST, 2);
    }

    /** An expression whose operators all bind at least as tightly as {@code minimum}. */
    private Expr operand(int minimum, int depth) {
        nesting.enter(depth);
        int outside = nesting.startChain();
        Token first = tokens.peek();
        UnaryOperator prefix = prefix(minimum);
        Expr left = prefix == null ? postfix(first, primary()) : unary(first, prefix);
        int previous = 0;
        for (BinaryOperator operator = infix(minimum); operator != null; operator = infix(minimum)) {
            int level = Precedence.of(operator);
            passInfix(operator, level == previous);
            nesting.link();
            Expr right = operand(operator == BinaryOperator.POWER ? Precedence.UNARY : level + 1, 1);
            left = new Expr.Binary(tokens.since(first), operator, left, right);
            previous = level;
        }
        nesting.endChain(outside);
        nesting.leave(depth);
        return left;
    }

    private @Nullable UnaryOperator prefix(int minimum) {
        if (tokens.accept("-")) {
            return UnaryOperator.NEGATE;
        } else if (tokens.accept("+")) {
            return UnaryOperator.PLUS;
        } else if (tokens.accept("~")) {
            return UnaryOperator.INVERT;
        }
        return minimum <= Precedence.NOT && tokens.accept("not") ? UnaryOperator.NOT : null;
    }

    private Expr unary(Token first, UnaryOperator operator) {
        Expr value = operand(operator == UnaryOperator.NOT ? Precedence.NOT : Precedence.UNARY, 1);
        return new Expr.Unary(tokens.since(first), operator, value);
    }

    private @Nullable BinaryOperator infix(int minimum) {
        Token token = tokens.peek();
        if (tokens.atLineBreak() || (token.kind() != Kind.SYMBOL && token.kind() != Kind.KEYWORD)) {
            return null;
        }
        BinaryOperator operator = token.is("not") ? BinaryOperator.NOT_IN : Precedence.operator(token.text());
        return operator != null && Precedence.of(operator) >= minimum ? operator : null;
    }

    private void passInfix(BinaryOperator operator, boolean repeated) {
        Token token = tokens.next();
        Token next = tokens.peek();
        if (operator == BinaryOperator.NOT_IN) {
            tokens.expect("in");
        }
        if (repeated && Precedence.of(operator) == Precedence.COMPARISON) {
            throw Tokens.error(
                    token.span(),
                    "comparisons cannot be chained",
                    "write: a < b and b < c, or for buffers: (a < b) & (b < c)");
        } else if (repeated && operator == BinaryOperator.RANGE) {
            throw Tokens.error(token.span(), "a range has only two ends", "for a step, write range(a, b, step)");
        }
        boolean doubled = (token.is("+") || token.is("-"))
                && next.is(token.text())
                && next.span().start() == token.span().end();
        Token after = tokens.peek(1);
        if (doubled && (after.startsLine() || after.kind() == Kind.END || endsOperand(after))) {
            throw Tokens.error(
                    token.span().to(next.span()),
                    "there is no " + token.text().repeat(2) + " operator",
                    "write: x " + token.text() + "= 1");
        }
    }

    private static boolean endsOperand(Token token) {
        return token.is(";") || token.is(")") || token.is("]") || token.is("}");
    }

    private Expr postfix(Token first, Expr primary) {
        Expr value = primary;
        while (true) {
            if (tokens.at(".")) {
                value = member(first, value);
            } else if (tokens.at("(") && !tokens.atLineBreak()) {
                nesting.link();
                List<Expr.Argument> arguments = arguments();
                value = new Expr.Call(tokens.since(first), value, arguments);
            } else if (tokens.at("[") && !tokens.atLineBreak()) {
                nesting.link();
                List<Expr> subscripts = subscripts();
                value = new Expr.Index(tokens.since(first), value, subscripts);
            } else {
                return value;
            }
        }
    }

    Expr member(Token first, Expr target) {
        tokens.expect(".");
        nesting.link();
        Token name = tokens.word("a name");
        return new Expr.Member(tokens.since(first), target, name.text(), name.span());
    }

    private List<Expr.Argument> arguments() {
        Tokens.Outside outside = tokens.open("(", false);
        List<Expr.Argument> arguments = new ArrayList<>();
        Set<String> names = new HashSet<>();
        while (!tokens.at(")")) {
            Token first = tokens.peek();
            String name = label();
            if (name != null && !names.add(name)) {
                throw Tokens.error(first.span(), "the argument '" + name + "' is given twice", null);
            }
            Expr value = expression();
            if (name == null && !names.isEmpty() && (tokens.at(",") || tokens.at(")"))) {
                throw Tokens.error(value.span(), "an argument without a name cannot follow a named one", null);
            }
            arguments.add(new Expr.Argument(tokens.since(first), name, value));
            tokens.separator(")");
        }
        tokens.close(")", outside);
        return List.copyOf(arguments);
    }

    /** Passes {@code word:} if it is next. */
    private @Nullable String label() {
        if (!tokens.peek().isWord() || !tokens.peek(1).is(":")) {
            return null;
        }
        String word = tokens.next().text();
        tokens.next();
        return word;
    }

    private List<Expr> subscripts() {
        Tokens.Outside outside = tokens.open("[", false);
        List<Expr> subscripts = new ArrayList<>();
        do {
            Token first = tokens.peek();
            Expr start = tokens.at(":") ? null : expression();
            subscripts.add(start != null && !tokens.at(":") ? start : slice(first, start));
            tokens.separator("]");
        } while (!tokens.at("]"));
        tokens.close("]", outside);
        return List.copyOf(subscripts);
    }

    private Expr slice(Token first, @Nullable Expr start) {
        tokens.expect(":");
        Expr stop = sliceBound();
        Expr step = tokens.accept(":") ? sliceBound() : null;
        return new Expr.Slice(tokens.since(first), start, stop, step);
    }

    private @Nullable Expr sliceBound() {
        return tokens.at(":") || tokens.at(",") || tokens.at("]") ? null : expression();
    }

    private Expr primary() {
        Token token = tokens.peek();
        return switch (token.kind()) {
            case NAME -> new Expr.Name(tokens.next().span(), token.text());
            case INT -> new Expr.IntLiteral(tokens.next().span(), NumberLiterals.integer(token.text()));
            case FLOAT -> new Expr.FloatLiteral(tokens.next().span(), NumberLiterals.real(token.text()));
            case STRING -> new Expr.StringLiteral(tokens.next().span(), token.text());
            case STRING_HEAD -> template();
            case KEYWORD, SYMBOL ->
                switch (token.text()) {
                    case "nil" -> new Expr.NilLiteral(tokens.next().span());
                    case "true", "false" -> new Expr.BoolLiteral(tokens.next().span(), token.is("true"));
                    case "(" -> parenthesised();
                    case "[" -> list();
                    case "{" -> map();
                    case "if" -> conditional();
                    case "fn" -> parser.function(tokens.next(), null);
                    case "not" -> throw tokens.expected("a value", "put the 'not' and its operand in parentheses");
                    default -> throw tokens.expected("a value");
                };
            default -> throw tokens.expected("a value");
        };
    }

    private Expr parenthesised() {
        Tokens.Outside outside = tokens.open("(", false);
        Expr value = expression();
        if (tokens.at(",")) {
            throw tokens.expected("')'", "there are no tuples: write a list, [a, b]");
        }
        tokens.close(")", outside);
        return value;
    }

    private Expr list() {
        Token first = tokens.peek();
        Tokens.Outside outside = tokens.open("[", false);
        List<Expr> items = new ArrayList<>();
        while (!tokens.at("]")) {
            items.add(expression());
            tokens.separator("]");
        }
        tokens.close("]", outside);
        return new Expr.ListLiteral(tokens.since(first), List.copyOf(items));
    }

    private Expr map() {
        Token first = tokens.peek();
        Tokens.Outside outside = tokens.open("{", false);
        List<Expr.Entry> entries = new ArrayList<>();
        while (!tokens.at("}")) {
            Span keySpan = tokens.peek().span();
            String word = label();
            Expr key = word == null ? expression() : new Expr.StringLiteral(keySpan, word);
            if (word == null && !tokens.accept(":")) {
                throw tokens.expected("':'", "a '{' here opens a map, such as {a: 1}, not a block");
            }
            entries.add(new Expr.Entry(key, expression()));
            tokens.separator("}");
        }
        tokens.close("}", outside);
        return new Expr.MapLiteral(tokens.since(first), List.copyOf(entries));
    }

    private Expr conditional() {
        Token first = tokens.next();
        Expr condition = expression();
        Block then = parser.block();
        Block otherwise = null;
        if (tokens.accept("else")) {
            if (tokens.at("if")) {
                nesting.enter(2);
                Expr next = conditional();
                nesting.leave(2);
                otherwise = new Block(next.span(), List.of(new Stmt.Evaluate(next.span(), next)));
            } else {
                otherwise = parser.block();
            }
        }
        return new Expr.If(tokens.since(first), condition, then, otherwise);
    }

    private Expr template() {
        Token first = tokens.next();
        Tokens.Outside outside = tokens.enter(false);
        List<Expr.Piece> pieces = new ArrayList<>();
        addText(pieces, first);
        while (tokens.previous().kind() != Kind.STRING_TAIL) {
            Expr value = expression();
            String format = tokens.peek().kind() == Kind.FORMAT ? tokens.next().text() : "";
            pieces.add(new Expr.Piece(value, format.isEmpty() ? null : format));
            if (tokens.peek().kind() != Kind.STRING_MIDDLE && tokens.peek().kind() != Kind.STRING_TAIL) {
                throw tokens.expected("'}'");
            }
            addText(pieces, tokens.next());
        }
        tokens.leave(outside);
        return new Expr.Template(tokens.since(first), List.copyOf(pieces));
    }

    private static void addText(List<Expr.Piece> pieces, Token text) {
        if (!text.text().isEmpty()) {
            pieces.add(new Expr.Piece(new Expr.StringLiteral(text.span(), text.text()), null));
        }
    }
}
