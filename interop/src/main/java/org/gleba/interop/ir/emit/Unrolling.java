package org.gleba.interop.ir.emit;

import java.util.List;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;

/** Picks the loops to unroll in full: a private array stays in registers only if all its indices become constants. */
final class Unrolling {
    private static final int MAX_TURNS = 64;
    private static final int MAX_ARRAY_BYTES = 512;
    private static final int MAX_STATEMENTS = 8192;

    private Unrolling() {}

    static boolean suits(Stmt.For loop) {
        return turns(loop) > 1
                && unrolledSize(List.of(loop), MAX_STATEMENTS) <= MAX_STATEMENTS
                && Trees.any(loop.body(), statement -> indexesSmallArray(statement, loop.counter()));
    }

    /** 1 for a loop that is too long to unroll, or whose length is not known. */
    private static long turns(Stmt.For loop) {
        if (loop.from() instanceof Expr.Const from
                && loop.to() instanceof Expr.Const to
                && loop.step() instanceof Expr.Const step) {
            long turns = Math.ceilDiv(to.bits() - from.bits(), step.bits());
            return turns > 1 && turns <= MAX_TURNS ? turns : 1;
        }
        return 1;
    }

    /** Stops counting once it is past the limit. */
    private static long unrolledSize(List<Stmt> body, long limit) {
        long size = 0;
        for (Stmt statement : body) {
            if (++size > limit) {
                break;
            }
            long copies = statement instanceof Stmt.For loop ? turns(loop) : 1;
            for (List<Stmt> inner : Trees.bodies(statement)) {
                size += copies * unrolledSize(inner, (limit - size) / copies);
            }
        }
        return size;
    }

    private static boolean indexesSmallArray(Stmt statement, Expr.Var counter) {
        Address address = statement instanceof Stmt.Load load
                ? load.address()
                : statement instanceof Stmt.Store store ? store.address() : null;
        return address != null
                && address.memory().space() == Memory.Space.PRIVATE
                && address.memory().bytes() <= MAX_ARRAY_BYTES
                && mentions(address.index(), counter);
    }

    private static boolean mentions(Expr expression, Expr.Var variable) {
        for (Expr operand : Trees.operands(expression)) {
            if (mentions(operand, variable)) {
                return true;
            }
        }
        return expression instanceof Expr.Var other && other.id() == variable.id();
    }
}
