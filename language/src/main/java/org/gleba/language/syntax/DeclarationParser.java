package org.gleba.language.syntax;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Parses the parts of declarations: patterns, types, parameters and fields. */
final class DeclarationParser {
    private final Tokens tokens;
    private final Nesting nesting;
    private final ExpressionParser expressions;

    DeclarationParser(Tokens tokens, Nesting nesting, ExpressionParser expressions) {
        this.tokens = tokens;
        this.nesting = nesting;
        this.expressions = expressions;
    }

    Stmt.Pattern pattern() {
        Token first = tokens.peek();
        if (!first.is("[")) {
            return tokens.name("a name");
        }
        Tokens.Outside outside = tokens.open("[", false);
        nesting.enter(2);
        List<Stmt.Pattern> items = new ArrayList<>();
        do {
            items.add(pattern());
            tokens.separator("]");
        } while (!tokens.at("]"));
        nesting.leave(2);
        tokens.close("]", outside);
        return new Stmt.Unpack(tokens.since(first), List.copyOf(items));
    }

    TypeSyntax type() {
        Token first = tokens.peek();
        Stmt.Single name = tokens.name("a type");
        Expr element = new Expr.Name(name.span(), name.name());
        int chain = nesting.startChain();
        while (tokens.at(".")) {
            element = expressions.member(first, element);
        }
        nesting.endChain(chain);
        int rank = 0;
        List<Expr> sizes = new ArrayList<>();
        if (tokens.at("[") && !tokens.atLineBreak()) {
            Tokens.Outside outside = tokens.open("[", false);
            if (tokens.at(",") || tokens.at("]")) {
                do {
                    rank++;
                } while (tokens.accept(","));
            } else {
                while (!tokens.at("]")) {
                    sizes.add(expressions.expression());
                    tokens.separator("]");
                }
                rank = sizes.size();
            }
            tokens.close("]", outside);
        }
        return new TypeSyntax(tokens.since(first), element, rank, List.copyOf(sizes));
    }

    List<Parameter> parameters(boolean ofKernel) {
        Tokens.Outside outside = tokens.open("(", false);
        List<Parameter> parameters = new ArrayList<>();
        Set<String> names = new HashSet<>();
        while (!tokens.at(")")) {
            Parameter parameter = parameter(ofKernel);
            if (!names.add(parameter.name())) {
                throw Tokens.error(parameter.span(), "there are two parameters named '" + parameter.name() + "'", null);
            } else if (parameter.defaultValue() == null
                    && !parameters.isEmpty()
                    && parameters.getLast().defaultValue() != null) {
                throw Tokens.error(
                        parameter.span(), "a parameter without a default cannot follow one with a default", null);
            }
            parameters.add(parameter);
            tokens.separator(")");
        }
        tokens.close(")", outside);
        return List.copyOf(parameters);
    }

    private Parameter parameter(boolean ofKernel) {
        Token first = tokens.peek();
        boolean constant = first.isName("const") && tokens.peek(1).kind() == Token.Kind.NAME;
        if (constant) {
            tokens.next();
            if (!ofKernel) {
                throw Tokens.error(first.span(), "only a kernel's parameter can be const", null);
            }
        }
        String name = tokens.name("a parameter's name").name();
        if (tokens.peek().kind() == Token.Kind.NAME || tokens.at("*")) {
            throw tokens.expected("',' or ')'", "a type follows its name: x: f32[]");
        }
        TypeSyntax type = tokens.accept(":") ? type() : null;
        if (ofKernel && tokens.at("=")) {
            throw Tokens.error(tokens.peek().span(), "a kernel's parameter cannot have a default", null);
        }
        Expr defaultValue = tokens.accept("=") ? expressions.expression() : null;
        return new Parameter(tokens.since(first), name, constant, type, defaultValue);
    }

    /** A struct's fields, which commas or line ends separate. */
    List<Stmt.Field> fields() {
        Tokens.Outside outside = tokens.open("{", true);
        List<Stmt.Field> fields = new ArrayList<>();
        Set<String> names = new HashSet<>();
        while (!tokens.at("}")) {
            Token name = tokens.word("a field's name");
            if (!names.add(name.text())) {
                throw Tokens.error(name.span(), "there are two fields named '" + name.text() + "'", null);
            }
            tokens.expect(":");
            TypeSyntax type = type();
            fields.add(new Stmt.Field(tokens.since(name), name.text(), type));
            if (!tokens.accept(",") && !tokens.accept(";") && !tokens.atLineBreak()) {
                tokens.separator("}");
            }
        }
        tokens.close("}", outside);
        return List.copyOf(fields);
    }
}
