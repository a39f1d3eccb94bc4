package org.gleba.language.syntax;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes a syntax tree as nested lists, which show how it was grouped. */
final class Outline {
    private Outline() {}

    static Block parse(String script) {
        return Parser.parse(new SourceText("test", script, script));
    }

    static String of(String script) {
        return statements(parse(script));
    }

    private static String statements(Block block) {
        return String.join("; ", block.statements().stream().map(Outline::show).toList());
    }

    private static String list(String head, @Nullable Object... parts) {
        StringJoiner text = new StringJoiner(" ", "(", ")").add(head);
        for (Object part : parts) {
            text.add(show(part));
        }
        return text.toString();
    }

    private static String show(@Nullable Object node) {
        return switch (node) {
            case null -> "_";
            case Expr expression -> expression(expression);
            case Stmt statement -> statement(statement);
            case Block block -> "{" + statements(block) + "}";
            case List<?> items -> items.stream().map(Outline::show).toList().toString();
            case Stmt.Single name -> name.name();
            case Stmt.Unpack pattern -> show(pattern.items());
            case Stmt.Catch handler -> list("catch", handler.name(), handler.body());
            case Stmt.Field field -> list(field.name(), field.type());
            case Expr.Entry entry -> show(entry.key()) + ":" + show(entry.value());
            case Expr.Piece piece -> show(piece.value()) + (piece.format() == null ? "" : ":" + piece.format());
            case Expr.Argument argument ->
                (argument.name() == null ? "" : argument.name() + ":") + show(argument.value());
            case TypeSyntax type -> show(type.element()) + "/" + type.rank() + show(type.sizes());
            case Parameter parameter ->
                list(
                        (parameter.constant() ? "const " : "") + parameter.name(),
                        parameter.type(),
                        parameter.defaultValue());
            default -> node.toString();
        };
    }

    private static String expression(Expr expression) {
        return switch (expression) {
            case Expr.NilLiteral _ -> "nil";
            case Expr.BoolLiteral literal -> String.valueOf(literal.value());
            case Expr.IntLiteral literal -> literal.value().toString();
            case Expr.FloatLiteral literal -> String.valueOf(literal.value());
            case Expr.StringLiteral literal -> "<" + literal.value() + ">";
            case Expr.Template template -> list("text", template.pieces());
            case Expr.Name name -> name.name();
            case Expr.ListLiteral literal -> show(literal.items());
            case Expr.MapLiteral literal -> list("map", literal.entries());
            case Expr.Unary unary -> list(unary.operator().symbol(), unary.operand());
            case Expr.Binary binary -> list(binary.operator().symbol(), binary.left(), binary.right());
            case Expr.Call call -> list("call", call.callee(), call.arguments());
            case Expr.Index index -> list("index", index.target(), index.subscripts());
            case Expr.Slice slice -> list(":", slice.start(), slice.stop(), slice.step());
            case Expr.Member member -> list(".", member.target(), member.name());
            case Expr.Function function -> list("fn", function.name(), function.parameters(), function.body());
            case Expr.If choice -> list("if", choice.condition(), choice.then(), choice.otherwise());
        };
    }

    private static String statement(Stmt statement) {
        return switch (statement) {
            case Stmt.Evaluate evaluate -> show(evaluate.value());
            case Stmt.Declare declare ->
                list(declare.binding().name(), declare.target(), declare.type(), declare.value());
            case Stmt.Assign assign -> list("=", assign.target(), assign.operator(), assign.value());
            case Stmt.While loop -> list("while", loop.condition(), loop.body());
            case Stmt.For loop -> list("for", loop.target(), loop.items(), loop.body());
            case Stmt.Break _ -> "break";
            case Stmt.Continue _ -> "continue";
            case Stmt.Return exit -> list("return", exit.value());
            case Stmt.Throw raise -> list("throw", raise.value());
            case Stmt.Try attempt -> list("try", attempt.body(), attempt.handler(), attempt.cleanup());
            case Stmt.Import file -> list("import", file.path(), file.name());
            case Stmt.With with -> list("with", with.value(), with.body());
            case Stmt.Test test -> list("test", test.name(), test.body());
            case Stmt.Function function -> show(function.function());
            case Stmt.Kernel kernel ->
                list(kernel.unchecked() ? "unchecked" : "kernel", kernel.name(), kernel.parameters(), kernel.body());
            case Stmt.Struct struct -> list("struct", struct.name(), struct.fields());
        };
    }
}
