package org.gleba.language.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.gleba.language.syntax.Token.Kind;
import org.jspecify.annotations.Nullable;

/** Turns a script into its syntax tree. This class parses statements, and its two helpers the rest. */
public final class Parser {
    private final Tokens tokens;
    private final Nesting nesting;
    private final ExpressionParser expressions;
    private final DeclarationParser declarations;
    private boolean inFunction;
    private boolean inLoop;

    private Parser(SourceText source) {
        tokens = Lexer.tokenize(source);
        nesting = new Nesting(tokens);
        expressions = new ExpressionParser(this, tokens, nesting);
        declarations = new DeclarationParser(tokens, nesting, expressions);
    }

    /**
     * Parses a whole script. The tree's depth is bounded: see {@link Nesting}.
     *
     * @throws SourceError at the first mistake
     */
    public static Block parse(SourceText source) {
        Parser parser = new Parser(source);
        List<Stmt> statements = parser.statements();
        if (parser.tokens.peek().kind() != Kind.END) {
            throw Tokens.error(parser.tokens.peek().span(), "this '}' closes nothing", null);
        }
        return new Block(new Span(source, 0, source.text().length()), statements);
    }

    /** The words that can never be names. */
    public static Set<String> keywords() {
        return Lexer.KEYWORDS;
    }

    Block block() {
        Token first = tokens.peek();
        if (!first.is("{")) {
            String hint = first.is(":") ? "a block goes in braces: if c { ... }" : Hints.forToken(first);
            throw tokens.expected("'{'", hint);
        }
        Tokens.Outside outside = tokens.open("{", true);
        nesting.enter(1);
        List<Stmt> statements = statements();
        nesting.leave(1);
        tokens.close("}", outside);
        return new Block(tokens.since(first), statements);
    }

    /** A function's parameters and body; {@code first} is its {@code fn}. */
    Expr.Function function(Token first, @Nullable String name) {
        List<Parameter> parameters = parameters(false);
        Block body = body(true);
        return new Expr.Function(tokens.since(first), name, parameters, body);
    }

    private List<Parameter> parameters(boolean ofKernel) {
        boolean wasInFunction = inFunction;
        boolean wasInLoop = inLoop;
        inFunction = false;
        inLoop = false;
        List<Parameter> parameters = declarations.parameters(ofKernel);
        inFunction = wasInFunction;
        inLoop = wasInLoop;
        return parameters;
    }

    /** The body of a function, kernel or test: what {@code return} leaves. */
    private Block body(boolean mayBeShort) {
        boolean wasInFunction = inFunction;
        boolean wasInLoop = inLoop;
        inFunction = true;
        inLoop = false;
        nesting.enter(1);
        Block body;
        if (mayBeShort && tokens.accept("=>")) {
            Expr value = expressions.expression();
            body = new Block(value.span(), List.of(new Stmt.Return(value.span(), value)));
        } else {
            body = block();
        }
        nesting.leave(1);
        inFunction = wasInFunction;
        inLoop = wasInLoop;
        return body;
    }

    private Block loopBody() {
        boolean wasInLoop = inLoop;
        inLoop = true;
        Block body = nestedBlock();
        inLoop = wasInLoop;
        return body;
    }

    /** The block of a statement, which is as deep as that of an {@code if}. */
    private Block nestedBlock() {
        nesting.enter(2);
        Block block = block();
        nesting.leave(2);
        return block;
    }

    private List<Stmt> statements() {
        List<Stmt> statements = new ArrayList<>();
        while (!tokens.at("}") && tokens.peek().kind() != Kind.END) {
            if (tokens.accept(";")) {
                continue;
            }
            Token first = tokens.peek();
            statements.add(first.kind() == Kind.NAME ? startingWithName(first) : statement(first));
            if (!atStatementEnd()) {
                String hint = first.kind() == Kind.NAME ? Hints.forFirstWord(first.text()) : null;
                throw tokens.expected("the end of the statement", hint == null ? endHint() : hint);
            }
        }
        return List.copyOf(statements);
    }

    private @Nullable String endHint() {
        if (tokens.at(",")) {
            return "to bind several names, write: let [a, b] = [1, 2]";
        } else if (tokens.peek(-2).is("//")) {
            return "// divides, and a comment starts with #";
        }
        return Hints.forPair(tokens.previous(), tokens.peek());
    }

    private boolean atStatementEnd() {
        return tokens.atLineBreak()
                || tokens.at(";")
                || tokens.at("}")
                || tokens.peek().kind() == Kind.END;
    }

    private Stmt statement(Token first) {
        if (first.kind() != Kind.KEYWORD) {
            return simple(first);
        }
        return switch (first.text()) {
            case "let" -> declaration(Stmt.Binding.LET);
            case "var" -> declaration(Stmt.Binding.VAR);
            case "while" -> whileLoop();
            case "for" -> forLoop();
            case "break", "continue" -> jump();
            case "return" -> returning();
            case "throw" -> throwing();
            case "try" -> attempt();
            case "import" -> importing();
            case "fn" -> tokens.peek(1).is("(") ? simple(first) : namedFunction();
            case "else" -> throw Tokens.error(first.span(), "this 'else' follows no 'if'", null);
            case "catch", "finally" ->
                throw Tokens.error(first.span(), "this " + first.describe() + " follows no 'try'", null);
            default -> simple(first);
        };
    }

    /** Some words are keywords only where they begin their construct. */
    private Stmt startingWithName(Token first) {
        Token second = tokens.peek(1);
        if (second.startsLine()) {
            return simple(first);
        }
        boolean named = second.kind() == Kind.NAME;
        boolean quoted = second.kind() == Kind.STRING || second.kind() == Kind.STRING_HEAD;
        return switch (first.text()) {
            case "kernel" -> named ? kernel(first, false) : simple(first);
            case "unchecked" -> second.isName("kernel") ? kernel(tokens.next(), true) : simple(first);
            case "struct" -> named ? struct() : simple(first);
            case "shared" -> named ? declaration(Stmt.Binding.SHARED) : simple(first);
            case "use" -> named ? declaration(Stmt.Binding.USE) : simple(first);
            case "test" -> quoted ? test() : simple(first);
            case "with" -> named || quoted || startsWithHeader(second) ? with() : simple(first);
            default -> simple(first);
        };
    }

    /** Whether what follows {@code with} is a value and a block, rather than the rest of an expression. */
    private boolean startsWithHeader(Token second) {
        if (!second.is("(") && !second.is("[")) {
            return second.kind() == Kind.INT
                    || second.kind() == Kind.FLOAT
                    || second.is("if")
                    || second.is("nil")
                    || second.is("true")
                    || second.is("false");
        }
        int brackets = 0;
        for (int ahead = 1; ; ahead++) {
            Token token = tokens.peek(ahead);
            if (token.is("(") || token.is("[")) {
                if (brackets++ == 0 && token.startsLine()) {
                    return false;
                }
            } else if (token.is(")") || token.is("]")) {
                brackets--;
            } else if (token.kind() == Kind.END || token.kind() == Kind.ERROR) {
                return false;
            } else if (brackets <= 0
                    && !token.is(".")
                    && !tokens.peek(ahead - 1).is(".")) {
                return token.is("{") && !token.startsLine();
            }
        }
    }

    /** An expression, or an assignment. */
    private Stmt simple(Token first) {
        Expr target = expressions.expression();
        Token symbol = tokens.peek();
        if (tokens.atLineBreak()
                || symbol.kind() != Kind.SYMBOL
                || !symbol.text().endsWith("=")) {
            return new Stmt.Evaluate(tokens.since(first), target);
        }
        if (target instanceof Expr.ListLiteral && symbol.is("=")) {
            requireNames(target);
        } else if (!(target instanceof Expr.Name || target instanceof Expr.Index || target instanceof Expr.Member)) {
            throw Tokens.error(target.span(), "only a name, an element or a member can be assigned to", null);
        }
        String text = tokens.next().text();
        BinaryOperator operator = Precedence.operator(text.substring(0, text.length() - 1));
        Expr value = expressions.expression();
        if (tokens.at("=")) {
            throw Tokens.error(tokens.peek().span(), "assignments cannot be chained", "write one on each line");
        }
        return new Stmt.Assign(tokens.since(first), target, operator, value);
    }

    private static void requireNames(Expr target) {
        if (target instanceof Expr.ListLiteral list) {
            for (Expr item : list.items()) {
                requireNames(item);
            }
        } else if (!(target instanceof Expr.Name)) {
            throw Tokens.error(target.span(), "unpacking assigns only to names", "give this an assignment of its own");
        }
    }

    private Stmt declaration(Stmt.Binding binding) {
        Token first = tokens.next();
        Stmt.Pattern target = declarations.pattern();
        boolean single = target instanceof Stmt.Single;
        TypeSyntax type = single && tokens.acceptOnLine(":") ? declarations.type() : null;
        Expr value = null;
        if (binding == Stmt.Binding.SHARED) {
            if (type == null || tokens.at("=")) {
                throw Tokens.error(
                        tokens.since(first), "a shared array has a type and no value", Hints.forFirstWord("shared"));
            }
        } else if (tokens.acceptOnLine("=")) {
            value = expressions.expression();
        } else if (type == null || binding != Stmt.Binding.VAR) {
            if (atStatementEnd()) {
                throw Tokens.error(tokens.since(first), "this declaration needs a value", "add one: = ...");
            }
            throw tokens.expected("'='", endHint());
        }
        return new Stmt.Declare(tokens.since(first), binding, target, type, value);
    }

    private Stmt whileLoop() {
        Token first = tokens.next();
        Expr condition = expressions.expression();
        Block body = loopBody();
        return new Stmt.While(tokens.since(first), condition, body);
    }

    private Stmt forLoop() {
        Token first = tokens.next();
        if (tokens.at("(")) {
            throw tokens.expected("a name", "a loop is written: for i in 0..n { ... }");
        }
        Stmt.Pattern target = declarations.pattern();
        if (!tokens.accept("in")) {
            throw tokens.expected("'in'", tokens.at(",") ? "to unpack, write: for [a, b] in pairs" : null);
        }
        Expr items = expressions.expression();
        Block body = loopBody();
        return new Stmt.For(tokens.since(first), target, items, body);
    }

    private Stmt jump() {
        Token word = tokens.next();
        if (!inLoop) {
            throw Tokens.error(word.span(), word.describe() + " is outside a loop", null);
        }
        return word.is("break") ? new Stmt.Break(word.span()) : new Stmt.Continue(word.span());
    }

    private Stmt returning() {
        Token first = tokens.next();
        if (!inFunction) {
            throw Tokens.error(first.span(), "'return' is outside a function", null);
        }
        Expr value = atStatementEnd() ? null : expressions.expression();
        return new Stmt.Return(tokens.since(first), value);
    }

    private Stmt throwing() {
        Token first = tokens.next();
        if (atStatementEnd()) {
            throw Tokens.error(first.span(), "'throw' needs a value", "write: throw \"what went wrong\"");
        }
        Expr value = expressions.expression();
        return new Stmt.Throw(tokens.since(first), value);
    }

    private Stmt attempt() {
        Token first = tokens.next();
        Block body = nestedBlock();
        Stmt.Catch handler = null;
        if (tokens.accept("catch")) {
            Stmt.Single name = tokens.at("{") ? null : tokens.name("a name or '{'");
            handler = new Stmt.Catch(name, nestedBlock());
        }
        Block cleanup = tokens.accept("finally") ? nestedBlock() : null;
        if (handler == null && cleanup == null) {
            throw tokens.expected("'catch' or 'finally'");
        }
        return new Stmt.Try(tokens.since(first), body, handler, cleanup);
    }

    private Stmt importing() {
        Token first = tokens.next();
        String hint = Hints.forFirstWord("from");
        if (tokens.peek().kind() != Kind.STRING) {
            throw tokens.expected("a file's name in a plain string", hint);
        }
        String path = tokens.next().text();
        if (!tokens.peek().isName("as")) {
            throw tokens.expected("'as'", hint);
        }
        tokens.next();
        Stmt.Single name = tokens.name("a name");
        return new Stmt.Import(tokens.since(first), path, name);
    }

    private Stmt namedFunction() {
        Token first = tokens.next();
        Stmt.Single name = tokens.name("a function's name");
        Expr.Function function = function(first, name.name());
        return new Stmt.Function(function.span(), name, function);
    }

    private Stmt kernel(Token first, boolean unchecked) {
        tokens.next();
        Stmt.Single name = tokens.name("a kernel's name");
        List<Parameter> parameters = parameters(true);
        Block body = body(false);
        return new Stmt.Kernel(tokens.since(first), name, unchecked, parameters, body);
    }

    private Stmt struct() {
        Token first = tokens.next();
        Stmt.Single name = tokens.name("a struct's name");
        List<Stmt.Field> fields = declarations.fields();
        return new Stmt.Struct(tokens.since(first), name, fields);
    }

    private Stmt test() {
        Token first = tokens.next();
        Token name = tokens.next();
        if (name.kind() != Kind.STRING) {
            throw Tokens.error(name.span(), "a test's name cannot interpolate", null);
        }
        Block body = body(false);
        return new Stmt.Test(tokens.since(first), name.text(), body);
    }

    private Stmt with() {
        Token first = tokens.next();
        Expr value = expressions.expression();
        Block body = nestedBlock();
        return new Stmt.With(tokens.since(first), value, body);
    }
}
