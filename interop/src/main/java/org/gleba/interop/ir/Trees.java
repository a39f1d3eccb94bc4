package org.gleba.interop.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.gleba.interop.ir.Expr.Var;

/** Walks over the IR. */
public final class Trees {
    private Trees() {}

    /** The statement lists directly inside a statement. */
    public static List<List<Stmt>> bodies(Stmt statement) {
        if (statement instanceof Stmt.If branch) {
            return List.of(branch.then(), branch.otherwise());
        } else if (statement instanceof Stmt.Block block) {
            return List.of(block.body());
        } else if (statement instanceof Stmt.Loop loop) {
            return List.of(loop.body());
        } else if (statement instanceof Stmt.For loop) {
            return List.of(loop.body());
        }
        return List.of();
    }

    /** A statement with each list directly inside it replaced. */
    public static Stmt mapBodies(Stmt statement, UnaryOperator<List<Stmt>> change) {
        if (statement instanceof Stmt.If branch) {
            return new Stmt.If(branch.condition(), change.apply(branch.then()), change.apply(branch.otherwise()));
        } else if (statement instanceof Stmt.Block block) {
            return new Stmt.Block(block.label(), change.apply(block.body()));
        } else if (statement instanceof Stmt.Loop loop) {
            return new Stmt.Loop(change.apply(loop.body()));
        } else if (statement instanceof Stmt.For loop) {
            return new Stmt.For(loop.counter(), loop.from(), loop.to(), loop.step(), change.apply(loop.body()));
        }
        return statement;
    }

    public static boolean any(List<Stmt> body, Predicate<Stmt> wanted) {
        for (Stmt statement : body) {
            if (wanted.test(statement)) {
                return true;
            }
            for (List<Stmt> inner : bodies(statement)) {
                if (any(inner, wanted)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Visits every statement, an outer one before those inside it. */
    public static void forEach(List<Stmt> body, Consumer<Stmt> visitor) {
        for (Stmt statement : body) {
            visitor.accept(statement);
            for (List<Stmt> inner : bodies(statement)) {
                forEach(inner, visitor);
            }
        }
    }

    /** The expressions that a statement itself evaluates. */
    public static List<Expr> inputs(Stmt statement) {
        return switch (statement) {
            case Stmt.Assign assign -> List.of(assign.value());
            case Stmt.Load load -> List.of(load.address().index());
            case Stmt.Store store -> after(store.address().index(), store.values());
            case Stmt.Sample sample -> after(sample.image().variable(), sample.coordinates());
            case Stmt.Atomic atomic -> after(atomic.address().index(), atomic.operands());
            case Stmt.If branch -> List.of(branch.condition());
            case Stmt.For loop -> List.of(loop.from(), loop.to(), loop.step());
            case Stmt.Shuffle shuffle -> List.of(shuffle.value(), shuffle.lane());
            case Stmt.Ballot ballot -> List.of(ballot.condition());
            case Stmt.Fault fault -> List.of(fault.launch(), fault.index(), fault.length());
            case Stmt.Block _, Stmt.Leave _, Stmt.Loop _, Stmt.Barrier _, Stmt.Fence _ -> List.of();
        };
    }

    /** The variables that a statement itself assigns. */
    public static List<Var> outputs(Stmt statement) {
        return switch (statement) {
            case Stmt.Assign assign -> List.of(assign.target());
            case Stmt.Load load -> load.targets();
            case Stmt.Sample sample -> sample.targets();
            case Stmt.Atomic atomic -> List.of(atomic.old());
            case Stmt.For loop -> List.of(loop.counter());
            case Stmt.Shuffle shuffle -> List.of(shuffle.target());
            case Stmt.Ballot ballot -> List.of(ballot.target());
            default -> List.of();
        };
    }

    public static List<Expr> operands(Expr expression) {
        if (expression instanceof Expr.Apply apply) {
            return apply.operands();
        } else if (expression instanceof Expr.Cast cast) {
            return List.of(cast.value());
        } else if (expression instanceof Expr.Bitcast bitcast) {
            return List.of(bitcast.value());
        } else if (expression instanceof Expr.Select select) {
            return List.of(select.condition(), select.ifTrue(), select.ifFalse());
        }
        return List.of();
    }

    /** Visits an expression and everything in it. */
    public static void forEach(Expr expression, Consumer<Expr> visitor) {
        visitor.accept(expression);
        for (Expr operand : operands(expression)) {
            forEach(operand, visitor);
        }
    }

    private static List<Expr> after(Expr first, List<Expr> rest) {
        List<Expr> all = new ArrayList<>(rest);
        all.addFirst(first);
        return all;
    }
}
