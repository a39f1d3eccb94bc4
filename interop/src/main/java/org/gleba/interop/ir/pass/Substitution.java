package org.gleba.interop.ir.pass;

import java.util.List;
import java.util.Map;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Stmt;

/** Replaces thread positions throughout code that has no loops, meetings or faults. */
final class Substitution {
    private final Map<Expr, Expr> positions;

    Substitution(Map<Expr, Expr> positions) {
        this.positions = positions;
    }

    List<Stmt> in(List<Stmt> body) {
        return body.stream().map(this::in).toList();
    }

    private Stmt in(Stmt statement) {
        return switch (statement) {
            case Stmt.Assign assign -> new Stmt.Assign(assign.target(), in(assign.value()));
            case Stmt.Load load -> new Stmt.Load(load.targets(), in(load.address()));
            case Stmt.Store store -> new Stmt.Store(in(store.address()), inAll(store.values()));
            case Stmt.Sample sample -> new Stmt.Sample(sample.targets(), sample.image(), inAll(sample.coordinates()));
            case Stmt.Atomic atomic ->
                new Stmt.Atomic(atomic.old(), atomic.op(), in(atomic.address()), inAll(atomic.operands()));
            case Stmt.If branch -> new Stmt.If(in(branch.condition()), in(branch.then()), in(branch.otherwise()));
            case Stmt.Block block -> new Stmt.Block(block.label(), in(block.body()));
            case Stmt.Leave _, Stmt.Fence _ -> statement;
            default -> throw new IllegalArgumentException("cannot substitute in " + statement);
        };
    }

    private Address in(Address address) {
        return new Address(address.memory(), in(address.index()), address.offset());
    }

    private List<Expr> inAll(List<Expr> expressions) {
        return expressions.stream().map(this::in).toList();
    }

    private Expr in(Expr expression) {
        return switch (expression) {
            case Expr.Position _ -> positions.getOrDefault(expression, expression);
            case Expr.Const _, Expr.Var _ -> expression;
            case Expr.Apply apply -> new Expr.Apply(apply.type(), apply.op(), inAll(apply.operands()));
            case Expr.Cast cast -> new Expr.Cast(cast.type(), in(cast.value()));
            case Expr.Bitcast cast -> new Expr.Bitcast(cast.type(), in(cast.value()));
            case Expr.Select select ->
                new Expr.Select(select.type(), in(select.condition()), in(select.ifTrue()), in(select.ifFalse()));
        };
    }
}
