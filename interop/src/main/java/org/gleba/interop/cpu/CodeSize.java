package org.gleba.interop.cpu;

import java.util.IdentityHashMap;
import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;

/** Estimates how many bytes of bytecode statements become. */
final class CodeSize {
    /** What one method may hold, well short of the 8000 bytes past which HotSpot leaves it to the interpreter. */
    static final int METHOD_LIMIT = 5000;

    private static final int NODE = 4;
    /** A variable may have to be restored and saved, besides being set. */
    private static final int OUTPUT = 16;
    /** More than its bytes, since the JIT inlines only so many accesses into one method. */
    private static final int ACCESS = 60;

    private final IdentityHashMap<Stmt, Long> known = new IdentityHashMap<>();

    /** A barrier counts as more than a method holds, so whatever has one inside must be split. */
    long of(Stmt statement) {
        Long size = known.get(statement);
        if (size == null) {
            size = statement instanceof Stmt.Barrier ? METHOD_LIMIT + 1 : own(statement);
            for (List<Stmt> body : Trees.bodies(statement)) {
                for (Stmt inner : body) {
                    size += of(inner);
                }
            }
            known.put(statement, size);
        }
        return size;
    }

    /** A guess at the time that a thread takes, in the same units, from 1 to {@code most}. */
    long cost(List<Stmt> body, long most) {
        long cost = 1;
        for (Stmt statement : body) {
            long rounds = rounds(statement, most);
            cost += own(statement);
            for (List<Stmt> inner : Trees.bodies(statement)) {
                cost += rounds * cost(inner, most);
            }
            cost = Math.min(cost, most);
        }
        return cost;
    }

    /** How often a statement runs its body at most, or {@code most} if that is more or unknown. */
    static long rounds(Stmt statement, long most) {
        if (!(statement instanceof Stmt.For loop)) {
            return statement instanceof Stmt.Loop ? most : 1;
        } else if (loop.from() instanceof Expr.Const from && loop.to() instanceof Expr.Const to) {
            return (long) Math.clamp((double) to.bits() - (double) from.bits(), 0.0, (double) most);
        }
        return most;
    }

    static long own(Stmt statement) {
        long size = NODE + (long) OUTPUT * Trees.outputs(statement).size();
        for (Expr input : Trees.inputs(statement)) {
            size += of(input);
        }
        return size
                + switch (statement) {
                    case Stmt.Load load -> (long) ACCESS * load.targets().size();
                    case Stmt.Store store -> (long) ACCESS * store.values().size();
                    case Stmt.Atomic _ -> 2 * ACCESS;
                    case Stmt.For _, Stmt.Fault _ -> 6 * NODE;
                    case Stmt.Loop _ -> 8 * NODE;
                    default -> 0;
                };
    }

    private static long of(Expr expression) {
        long size = NODE;
        for (Expr operand : Trees.operands(expression)) {
            size += of(operand);
        }
        return size;
    }
}
