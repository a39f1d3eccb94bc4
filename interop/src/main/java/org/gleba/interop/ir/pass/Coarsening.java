package org.gleba.interop.ir.pass;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;
import org.jspecify.annotations.Nullable;

/**
 * Lets each block of a short kernel do the work of several neighbours in turn. A GPU starts only about one block a
 * nanosecond, which holds back a kernel of a few loads and stores more than its memory does.
 *
 * <p>The new kernel takes one more word: the thread count that was asked for on the {@link #axis()}.
 */
public final class Coarsening {
    private static final int TURNS = 4;
    /** Below this, a launch is over in microseconds, and not worth a compile of its own. */
    private static final long LEAST_BLOCKS = 1 << 15;

    private static final int LEAST_BLOCKS_ON_AXIS = 16 * TURNS;

    private final int axis;

    private Coarsening(int axis) {
        this.axis = axis;
    }

    /** Null for a kernel that works in whole blocks or has loops. One that keeps a check must not be coarsened either. */
    public static @Nullable Coarsening of(Kernel kernel) {
        if (kernel.cooperative()
                || Trees.any(
                        kernel.body(), statement -> statement instanceof Stmt.Loop || statement instanceof Stmt.For)) {
            return null;
        }
        BitSet axes = new BitSet();
        Trees.forEach(kernel.body(), statement -> {
            for (Expr input : Trees.inputs(statement)) {
                Trees.forEach(input, part -> {
                    if (part instanceof Expr.Position position) {
                        axes.set(position.axis());
                    }
                });
            }
        });
        return new Coarsening(axes.get(1) ? 1 : 0);
    }

    public int axis() {
        return axis;
    }

    public boolean paysFor(Geometry geometry) {
        return geometry.grid(axis) >= LEAST_BLOCKS_ON_AXIS
                && (double) geometry.grid(0) * geometry.grid(1) * geometry.grid(2) >= LEAST_BLOCKS;
    }

    /** What to launch the new kernel with. */
    public Geometry shrink(Geometry asked) {
        int threads = Math.ceilDiv(asked.grid(axis), TURNS) * asked.block(axis);
        return new Geometry(
                axis == 0 ? threads : asked.x(),
                axis == 1 ? threads : asked.y(),
                asked.z(),
                asked.blockX(),
                asked.blockY(),
                asked.blockZ());
    }

    public Kernel apply(Kernel kernel) {
        int next = unusedVariable(kernel);
        Var count = new Var(next, "count", Scalar.I32);
        Var turn = new Var(next + 1, "turn", Scalar.I32);
        Var block = new Var(next + 2, "block", Scalar.I32);
        Var thread = new Var(next + 3, "thread", Scalar.I32);
        Map<Expr, Expr> asked = Map.of(
                real(Coordinate.GLOBAL_SIZE),
                count,
                real(Coordinate.BLOCK_ID),
                block,
                real(Coordinate.GLOBAL_ID),
                thread);
        Expr turns = new Expr.Const(Scalar.I32, TURNS);
        // Unsigned, because the last turn may reach past the greatest i32.
        Expr wanted = new Expr.Apply(
                Scalar.BOOL, Op.LT, List.of(new Expr.Cast(Scalar.U32, thread), new Expr.Cast(Scalar.U32, count)));
        List<Stmt> round = List.of(
                new Stmt.Assign(block, scaled(real(Coordinate.BLOCK_ID), turns, turn)),
                new Stmt.Assign(thread, scaled(block, real(Coordinate.BLOCK_SIZE), real(Coordinate.LOCAL_ID))),
                new Stmt.If(wanted, new Substitution(asked).in(kernel.body()), List.of()));
        List<Parameter> parameters = new ArrayList<>(kernel.parameters());
        parameters.add(new Parameter.Value(count, 0));
        Stmt loop = new Stmt.For(turn, new Expr.Const(Scalar.I32, 0), turns, new Expr.Const(Scalar.I32, 1), round);
        return new Kernel(kernel.name(), parameters, kernel.arrays(), List.of(loop));
    }

    private Expr real(Coordinate coordinate) {
        return new Expr.Position(coordinate, axis);
    }

    private static Expr scaled(Expr value, Expr factor, Expr offset) {
        Expr product = new Expr.Apply(Scalar.I32, Op.MUL, List.of(value, factor));
        return new Expr.Apply(Scalar.I32, Op.ADD, List.of(product, offset));
    }

    private static int unusedVariable(Kernel kernel) {
        BitSet used = new BitSet();
        for (Parameter parameter : kernel.parameters()) {
            if (parameter instanceof Parameter.Word word) {
                used.set(word.variable().id());
            }
        }
        Trees.forEach(kernel.body(), statement -> Trees.outputs(statement).forEach(output -> used.set(output.id())));
        return used.length();
    }
}
