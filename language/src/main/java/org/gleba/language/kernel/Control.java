package org.gleba.language.kernel;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.build.DeviceArray;
import org.gleba.interop.ir.build.Ranges;
import org.gleba.interop.ir.build.Value;
import org.gleba.language.syntax.BinaryOperator;
import org.gleba.language.syntax.Block;
import org.gleba.language.syntax.Expr;
import org.gleba.language.syntax.Span;
import org.gleba.language.syntax.Stmt;

/** Compiles {@code if} and the loops. A branch that a constant rules out is not compiled. */
final class Control {
    /** Past this many, the parts of an {@code and} share a branch, so that nesting stays shallow. */
    private static final int MAX_CONJUNCTS = 8;

    private final Compilation unit;

    Control(Compilation unit) {
        this.unit = unit;
    }

    /** An {@code if} whose value is not used. */
    void branch(Expr.If conditional, Scope scope) {
        Block otherwise = conditional.otherwise();
        Runnable then = () -> unit.statements.run(conditional.then(), scope);
        if (otherwise == null) {
            whenAll(conjuncts(conditional.condition()), scope, then);
        } else {
            Value.Typed condition = unit.expressions.condition(conditional.condition(), scope);
            unit.flow.branch(condition, then, () -> unit.statements.run(otherwise, scope));
        }
    }

    Term choose(Expr.If conditional, Scope scope) {
        Block otherwise = conditional.otherwise();
        Join join = new Join(unit.builder);
        unit.flow.branch(
                unit.expressions.condition(conditional.condition(), scope),
                () -> join.arrive(unit.statements.evaluate(conditional.then(), scope)),
                () -> join.arrive(otherwise == null ? Term.Nothing.NIL : unit.statements.evaluate(otherwise, scope)));
        return join.result(conditional.span());
    }

    /** With the body inside every test, each bounds check in it can be proved from them. */
    private void whenAll(List<Expr> conditions, Scope scope, Runnable body) {
        if (conditions.isEmpty()) {
            body.run();
            return;
        }
        Expr first = conditions.getFirst();
        unit.limits.enter(first.span(), Limits.CONDITION);
        try {
            unit.flow.branch(
                    unit.expressions.condition(first, scope),
                    () -> whenAll(conditions.subList(1, conditions.size()), scope, body),
                    () -> {});
        } finally {
            unit.limits.leave(Limits.CONDITION);
        }
    }

    private static List<Expr> conjuncts(Expr condition) {
        List<Expr> parts = new ArrayList<>();
        Expr rest = condition;
        while (parts.size() < MAX_CONJUNCTS
                && rest instanceof Expr.Binary and
                && and.operator() == BinaryOperator.AND) {
            parts.addFirst(and.right());
            rest = and.left();
        }
        parts.addFirst(rest);
        return parts;
    }

    void whileLoop(Stmt.While loop, Scope scope) {
        Flow flow = unit.flow;
        flow.block(exit -> flow.forever(() -> {
            for (Expr condition : conjuncts(loop.condition())) {
                flow.branch(Flow.not(unit.expressions.condition(condition, scope)), () -> flow.leave(exit), () -> {});
            }
            flow.block(next -> unit.statements.run(loop.body(), scope.inLoop(new Scope.Loop(exit, next))));
        }));
    }

    void forLoop(Stmt.For loop, Scope scope) {
        Span span = loop.items().span();
        Term items = unit.expressions.term(loop.items(), scope);
        Term.Range range;
        if (items instanceof Term.Range given) {
            range = given;
        } else if (items instanceof Term.Array(DeviceArray array) && array.rank() == 1) {
            range = new Term.Range(Value.of(0), Value.of(array.extent(0)), Value.of(1));
        } else {
            throw Errors.at(
                    span,
                    "a kernel cannot loop over " + items.describe(),
                    "it loops over a range, or a buffer or array with one axis");
        }
        String name = loop.target() instanceof Stmt.Single single ? single.name() : "i";
        Ranges ranges = new Ranges(unit.builder, unit.checks);
        unit.flow.block(exit -> ranges.loop(name, range.from(), range.to(), range.step(), span, counter -> {
            Value number = Value.of(counter);
            Value item = items instanceof Term.Array(DeviceArray array)
                    ? unit.accesses.element(array, List.of(number), span).read()
                    : Value.of(unit.builder.share(counter));
            Flow.completes(() -> unit.flow.block(next -> {
                Scope inside = scope.inLoop(new Scope.Loop(exit, next));
                unit.declarations.bind(loop.target(), new Term.Data(item), inside);
                unit.statements.run(loop.body(), inside);
            }));
        }));
    }
}
