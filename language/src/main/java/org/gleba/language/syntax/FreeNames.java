package org.gleba.language.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the names that a function or kernel takes from around it. */
public final class FreeNames {
    private final Set<String> free = new LinkedHashSet<>();
    private final Deque<Set<String>> scopes = new ArrayDeque<>();
    private final Set<String> declared = new HashSet<>();
    private final List<Expr> uses = new ArrayList<>();

    public FreeNames(List<Parameter> parameters, Block body) {
        function(parameters, body);
        uses.sort(Comparator.comparingInt(use -> use.span().start()));
    }

    /** In the order of their first use. */
    public Set<String> names() {
        return free;
    }

    /** In the order of the text. Each is an outer name with all the members that follow it. */
    public List<Expr> uses() {
        return uses;
    }

    /** Whether the name is declared anywhere inside. */
    public boolean declares(String name) {
        return declared.contains(name);
    }

    private void function(List<Parameter> parameters, Block body) {
        parameters.forEach(parameter -> type(parameter.type()));
        scopes.push(new HashSet<>());
        for (Parameter parameter : parameters) {
            expression(parameter.defaultValue());
            declare(parameter.name());
        }
        block(null, body);
        scopes.pop();
    }

    private void block(Stmt.@Nullable Pattern bound, @Nullable Block block) {
        if (block != null) {
            scopes.push(new HashSet<>());
            bind(bound);
            block.statements().forEach(this::statement);
            scopes.pop();
        }
    }

    private void bind(Stmt.@Nullable Pattern pattern) {
        if (pattern instanceof Stmt.Single single) {
            declare(single.name());
        } else if (pattern instanceof Stmt.Unpack unpack) {
            unpack.items().forEach(this::bind);
        }
    }

    private void statement(Stmt statement) {
        switch (statement) {
            case Stmt.Evaluate evaluate -> expression(evaluate.value());
            case Stmt.Return exit -> expression(exit.value());
            case Stmt.Throw raise -> expression(raise.value());
            case Stmt.Assign assign -> expressions(assign.target(), assign.value());
            case Stmt.Import imported -> bind(imported.name());
            case Stmt.Test test -> block(null, test.body());
            case Stmt.Break _, Stmt.Continue _ -> {}
            case Stmt.Declare declare -> {
                type(declare.type());
                expression(declare.value());
                bind(declare.target());
            }
            case Stmt.While loop -> {
                expression(loop.condition());
                block(null, loop.body());
            }
            case Stmt.For loop -> {
                expression(loop.items());
                block(loop.target(), loop.body());
            }
            case Stmt.With with -> {
                expression(with.value());
                block(null, with.body());
            }
            case Stmt.Try attempt -> {
                block(null, attempt.body());
                if (attempt.handler() != null) {
                    block(attempt.handler().name(), attempt.handler().body());
                }
                block(null, attempt.cleanup());
            }
            case Stmt.Function function -> {
                bind(function.name());
                expression(function.function());
            }
            case Stmt.Kernel kernel -> {
                bind(kernel.name());
                function(kernel.parameters(), kernel.body());
            }
            case Stmt.Struct struct -> {
                struct.fields().forEach(field -> type(field.type()));
                bind(struct.name());
            }
        }
    }

    private void type(@Nullable TypeSyntax type) {
        if (type != null) {
            expression(type.element());
            type.sizes().forEach(this::expression);
        }
    }

    private void expressions(@Nullable Expr... several) {
        for (Expr each : several) {
            expression(each);
        }
    }

    private void expression(@Nullable Expr expression) {
        switch (expression) {
            case Expr.Name name -> use(name);
            case Expr.Template template -> template.pieces().forEach(piece -> expression(piece.value()));
            case Expr.ListLiteral list -> list.items().forEach(this::expression);
            case Expr.MapLiteral map -> map.entries().forEach(entry -> expressions(entry.key(), entry.value()));
            case Expr.Unary unary -> expression(unary.operand());
            case Expr.Binary binary -> expressions(binary.left(), binary.right());
            case Expr.Slice slice -> expressions(slice.start(), slice.stop(), slice.step());
            case Expr.Member member -> use(member);
            case Expr.Function function -> function(function.parameters(), function.body());
            case Expr.Call call -> {
                expression(call.callee());
                call.arguments().forEach(argument -> expression(argument.value()));
            }
            case Expr.Index index -> {
                expression(index.target());
                index.subscripts().forEach(this::expression);
            }
            case Expr.If conditional -> {
                expression(conditional.condition());
                block(null, conditional.then());
                block(null, conditional.otherwise());
            }
            case null, default -> {}
        }
    }

    private void use(Expr path) {
        Expr root = path;
        while (root instanceof Expr.Member member) {
            root = member.target();
        }
        if (!(root instanceof Expr.Name name)) {
            expression(root);
        } else if (scopes.stream().noneMatch(scope -> scope.contains(name.name()))) {
            free.add(name.name());
            uses.add(path);
        }
    }

    private void declare(String name) {
        scopes.element().add(name);
        declared.add(name);
    }
}
