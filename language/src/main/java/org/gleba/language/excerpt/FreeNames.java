package org.gleba.language.excerpt;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.gleba.language.syntax.Block;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Parameter;
import org.gleba.language.syntax.Stmt;
import org.gleba.language.syntax.TypeSyntax;
import org.jspecify.annotations.Nullable;

/** Finds where a function or kernel names something outside itself. */
final class FreeNames {
    private final Deque<Set<String>> scopes = new ArrayDeque<>();
    private final Set<String> declared = new HashSet<>();
    private final List<Expr> uses = new ArrayList<>();

    FreeNames(List<Parameter> parameters, Block body) {
        function(parameters, body);
        uses.sort(Comparator.comparingInt(use -> use.span().start()));
    }

    /** In the order of the text. Each is an outer name with all the members that follow it. */
    List<Expr> uses() {
        return uses;
    }

    /** Whether the name is declared anywhere inside. */
    boolean declares(String name) {
        return declared.contains(name);
    }

    private void function(List<Parameter> parameters, Block body) {
        parameters.forEach(parameter -> type(parameter.type()));
        scopes.push(new HashSet<>());
        for (Parameter parameter : parameters) {
            expression(parameter.defaultValue());
            declare(parameter.name());
        }
        block(body);
        scopes.pop();
    }

    private void block(@Nullable Block block) {
        if (block != null) {
            scopes.push(new HashSet<>());
            block.statements().forEach(this::statement);
            scopes.pop();
        }
    }

    private void statement(Stmt statement) {
        switch (statement) {
            case Stmt.Evaluate evaluate -> expression(evaluate.value());
            case Stmt.Declare declaration -> {
                type(declaration.type());
                expression(declaration.value());
                declare(declaration.target());
            }
            case Stmt.Assign assign -> expressions(assign.target(), assign.value());
            case Stmt.While loop -> {
                expression(loop.condition());
                block(loop.body());
            }
            case Stmt.For loop -> {
                expression(loop.items());
                scopes.push(new HashSet<>());
                declare(loop.target());
                block(loop.body());
                scopes.pop();
            }
            case Stmt.Return result -> expression(result.value());
            case Stmt.Function function -> {
                declare(function.name());
                expression(function.function());
            }
            case Stmt.Struct struct -> {
                struct.fields().forEach(field -> type(field.type()));
                declare(struct.name());
            }
            // The rest names nothing, or is refused in a kernel.
            default -> {}
        }
    }

    private void expressions(@Nullable Expr... all) {
        for (Expr one : all) {
            expression(one);
        }
    }

    private void expression(@Nullable Expr expression) {
        switch (expression) {
            case Expr.Name name -> path(name);
            case Expr.Member member -> path(member);
            case Expr.Template template -> template.pieces().forEach(piece -> expression(piece.value()));
            case Expr.ListLiteral list -> list.items().forEach(this::expression);
            case Expr.Unary unary -> expression(unary.operand());
            case Expr.Binary binary -> expressions(binary.left(), binary.right());
            case Expr.Call call -> {
                expression(call.callee());
                call.arguments().forEach(argument -> expression(argument.value()));
            }
            case Expr.Index index -> {
                expression(index.target());
                index.subscripts().forEach(this::expression);
            }
            case Expr.Slice slice -> expressions(slice.start(), slice.stop(), slice.step());
            case Expr.Function function -> function(function.parameters(), function.body());
            case Expr.If branch -> {
                expression(branch.condition());
                block(branch.then());
                block(branch.otherwise());
            }
            case null, default -> {}
        }
    }

    private void path(Expr path) {
        Expr root = path;
        while (root instanceof Expr.Member member) {
            root = member.target();
        }
        if (!(root instanceof Expr.Name name)) {
            expression(root);
        } else if (scopes.stream().noneMatch(scope -> scope.contains(name.name()))) {
            uses.add(path);
        }
    }

    private void type(@Nullable TypeSyntax type) {
        if (type != null) {
            expression(type.element());
            type.sizes().forEach(this::expression);
        }
    }

    private void declare(Stmt.Pattern pattern) {
        switch (pattern) {
            case Stmt.Single single -> declare(single.name());
            case Stmt.Unpack unpack -> unpack.items().forEach(this::declare);
        }
    }

    private void declare(String name) {
        scopes.getFirst().add(name);
        declared.add(name);
    }
}
