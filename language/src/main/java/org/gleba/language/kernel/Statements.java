package org.gleba.language.kernel;

import java.util.List;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.build.DeviceArray;
import org.gleba.interop.ir.build.Location;
import org.gleba.interop.ir.build.Value;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.Block;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.Stmt;

/** Compiles blocks and simple statements. */
final class Statements {
    private final Compilation unit;

    Statements(Compilation unit) {
        this.unit = unit;
    }

    void run(Block block, Scope outside) {
        block(block, outside, false);
    }

    /** Gives the value of the block's last statement, if that is an expression. */
    Term evaluate(Block block, Scope outside) {
        return block(block, outside, true);
    }

    private Term block(Block block, Scope outside, boolean wanted) {
        Scope scope = outside.nested();
        List<Stmt> statements = block.statements();
        unit.limits.enter(block.span(), Limits.BLOCK);
        try {
            for (Stmt statement : statements) {
                if (statement instanceof Stmt.Function(Span _, Stmt.Single name, Expr.Function function)) {
                    scope.declare(name.name(), name.span(), new Term.Closure(function, scope));
                }
            }
            for (int i = 0; i < statements.size(); i++) {
                if (wanted && i == statements.size() - 1 && statements.get(i) instanceof Stmt.Evaluate last) {
                    return unit.expressions.term(last.value(), scope);
                }
                statement(statements.get(i), scope);
            }
            return Term.Nothing.NIL;
        } finally {
            unit.limits.leave(Limits.BLOCK);
        }
    }

    private void statement(Stmt statement, Scope scope) {
        Span span = statement.span();
        unit.limits.spend(span, 1);
        try {
            switch (statement) {
                case Stmt.Evaluate(Span _, Expr.If conditional) -> unit.control.branch(conditional, scope);
                case Stmt.Evaluate evaluate -> unit.expressions.term(evaluate.value(), scope);
                case Stmt.Declare declare -> unit.declarations.declare(declare, scope);
                case Stmt.Struct struct -> unit.declarations.struct(struct, scope);
                case Stmt.Function _ -> {}
                case Stmt.Assign assign -> assign(assign, scope);
                case Stmt.While loop -> unit.control.whileLoop(loop, scope);
                case Stmt.For loop -> unit.control.forLoop(loop, scope);
                case Stmt.Break _ -> unit.flow.leave(scope.loop().exit());
                case Stmt.Continue _ -> unit.flow.leave(scope.loop().next());
                case Stmt.Return exit -> leaveFunction(exit, scope);
                case Stmt.Throw _ -> throw Errors.hostOnly(span, "'throw'");
                case Stmt.Try _ -> throw Errors.hostOnly(span, "'try'");
                case Stmt.Import _ -> throw Errors.hostOnly(span, "'import'");
                case Stmt.With _ -> throw Errors.hostOnly(span, "'with'");
                case Stmt.Test _ -> throw Errors.hostOnly(span, "'test'");
                case Stmt.Kernel _ -> throw Errors.at(span, "a kernel cannot define a kernel", "make it a fn");
            }
        } catch (GlebaError error) {
            throw Errors.placed(error, span);
        }
    }

    private void leaveFunction(Stmt.Return statement, Scope scope) {
        Expr value = statement.value();
        Term result = value == null ? Term.Nothing.NIL : unit.expressions.term(value, scope);
        Join results = scope.exit().results();
        if (results != null) {
            results.arrive(result);
        } else if (!result.equals(Term.Nothing.NIL)) {
            throw Errors.at(statement.span(), "a kernel cannot return a value", "store it in a buffer");
        }
        unit.flow.leave(scope.exit().label());
    }

    /** As in Python, {@code =} evaluates its value first, and {@code +=} its target. */
    private void assign(Stmt.Assign assign, Scope scope) {
        if (assign.target() instanceof Expr.ListLiteral) {
            throw Errors.at(assign.target().span(), "a kernel assigns to one name at a time");
        }
        Expressions expressions = unit.expressions;
        BinaryOperator operator = assign.operator();
        Location target;
        Value value;
        if (operator == null) {
            List<Term> terms = unit.flow.inOrder(
                    2, i -> i == 0 ? expressions.term(assign.value(), scope) : target(assign.target(), scope));
            target = ((Term.Reference) terms.getLast()).location();
            value = expressions.value(terms.getFirst(), assign.value().span());
        } else {
            Term.Reference written = target(assign.target(), scope);
            List<Term> terms = unit.flow.inOrder(3, i -> switch (i) {
                case 0 -> written;
                case 1 -> new Term.Data(written.location().read());
                default -> expressions.term(assign.value(), scope);
            });
            target = ((Term.Reference) terms.getFirst()).location();
            Value old = expressions.value(terms.get(1), assign.target().span());
            Value operand = expressions.value(terms.getLast(), assign.value().span());
            value = expressions.apply(operator, old, operand, assign.span());
        }
        unit.flow.assign(target, unit.conversions.store(target.type(), value));
    }

    private Term.Reference target(Expr target, Scope scope) {
        Term term = unit.expressions.reference(target, scope);
        if (term instanceof Term.Reference reference) {
            return reference;
        } else if (term instanceof Term.Array(DeviceArray array)) {
            if (array.rank() == 0) {
                return new Term.Reference(unit.accesses.onlyElement(array, target.span()));
            }
            throw Errors.at(
                    target.span(),
                    "a kernel cannot assign to the whole of " + term.describe(),
                    "assign to an element, such as " + array.name() + "[i]");
        }
        throw Errors.at(
                target.span(),
                "cannot assign to '" + target.span().text() + "'",
                "only a var of the kernel, an element, or a part of either can change");
    }
}
