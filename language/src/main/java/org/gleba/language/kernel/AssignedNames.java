package org.gleba.language.kernel;

import java.util.HashSet;
import java.util.Set;
import org.gleba.language.syntax.Block;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Stmt;
import org.jspecify.annotations.Nullable;

/** Finds the names that a function assigns to, in whole or in part, so that only those parameters need variables. */
final class AssignedNames {
    private final Set<String> names = new HashSet<>();

    private AssignedNames() {}

    static Set<String> in(Block body) {
        AssignedNames found = new AssignedNames();
        found.block(body);
        return found.names;
    }

    private void block(@Nullable Block block) {
        if (block != null) {
            for (Stmt statement : block.statements()) {
                statement(statement);
            }
        }
    }

    private void statement(Stmt statement) {
        switch (statement) {
            case Stmt.Assign assign -> {
                target(assign.target());
                expression(assign.target());
                expression(assign.value());
            }
            case Stmt.Evaluate evaluate -> expression(evaluate.value());
            case Stmt.Declare declare -> expression(declare.value());
            case Stmt.Return exit -> expression(exit.value());
            case Stmt.Function function -> expression(function.function());
            case Stmt.While loop -> {
                expression(loop.condition());
                block(loop.body());
            }
            case Stmt.For loop -> {
                expression(loop.items());
                block(loop.body());
            }
            default -> {}
        }
    }

    private void target(Expr target) {
        switch (target) {
            case Expr.Name name -> names.add(name.name());
            case Expr.Member member -> target(member.target());
            case Expr.Index index -> target(index.target());
            default -> {}
        }
    }

    private void expression(@Nullable Expr expression) {
        switch (expression) {
            case Expr.Unary unary -> expression(unary.operand());
            case Expr.Member member -> expression(member.target());
            case Expr.Template template -> template.pieces().forEach(piece -> expression(piece.value()));
            case Expr.Function function -> block(function.body());
            case Expr.Binary binary -> {
                expression(binary.left());
                expression(binary.right());
            }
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
                block(conditional.then());
                block(conditional.otherwise());
            }
            case null, default -> {}
        }
    }
}
