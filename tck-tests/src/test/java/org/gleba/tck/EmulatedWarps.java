package org.gleba.tck;

import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.i32;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Parameter;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Trees;
import org.gleba.interop.ir.build.BlockFunctions;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.pass.Verifier;

/** Turns shuffles and ballots into barriers around a shared array, which works since whole blocks reach them. */
final class EmulatedWarps {
    static final int SIZE = 32;

    private final Expr thread = BlockFunctions.threadNumber();
    private final Expr firstOfWarp = apply(Op.AND, thread, i32(-SIZE));
    private final Memory slots;

    private EmulatedWarps(Memory slots) {
        this.slots = slots;
    }

    static Kernel rewrite(Kernel kernel, int maxBlock) {
        if (!usesWarps(kernel)) {
            return kernel;
        }
        Memory slots = new Memory(unusedId(kernel), "lanes", Memory.Space.SHARED, Scalar.U64, maxBlock);
        List<Memory> arrays = new ArrayList<>(kernel.arrays());
        arrays.add(slots);
        List<Stmt> body = new EmulatedWarps(slots).rewrite(kernel.body());
        Kernel rewritten = new Kernel(kernel.name(), kernel.parameters(), arrays, body);
        Verifier.verify(rewritten);
        return rewritten;
    }

    private static boolean usesWarps(Kernel kernel) {
        return Trees.any(kernel.body(), step -> step instanceof Stmt.Shuffle || step instanceof Stmt.Ballot);
    }

    private static int unusedId(Kernel kernel) {
        int last = kernel.arrays().stream().mapToInt(Memory::id).max().orElse(0);
        for (Parameter parameter : kernel.parameters()) {
            if (parameter instanceof Parameter.Pointer pointer) {
                last = Math.max(last, pointer.memory().id());
            }
        }
        return last + 1;
    }

    private List<Stmt> rewrite(List<Stmt> body) {
        List<Stmt> steps = new ArrayList<>();
        for (Stmt step : body) {
            switch (step) {
                case Stmt.Shuffle shuffle -> steps.addAll(shuffle(shuffle));
                case Stmt.Ballot ballot -> steps.addAll(ballot(ballot));
                default -> steps.add(Trees.mapBodies(step, this::rewrite));
            }
        }
        return steps;
    }

    private List<Stmt> shuffle(Stmt.Shuffle shuffle) {
        Stmt barrier = new Stmt.Barrier(shuffle.site());
        Expr source = apply(Op.OR, firstOfWarp, laneOf(shuffle.lane()));
        return List.of(
                new Stmt.Store(slot(thread), List.of(shuffle.value())),
                barrier,
                new Stmt.Load(List.of(shuffle.target()), slot(source)),
                barrier);
    }

    private List<Stmt> ballot(Stmt.Ballot ballot) {
        Stmt barrier = new Stmt.Barrier(ballot.site());
        Address votes = slot(firstOfWarp);
        Expr bit = Exprs.cast(Scalar.U32, apply(Op.SHL, i32(1), laneOf(thread)));
        Stmt vote = new Stmt.Atomic(ballot.target(), AtomicOp.OR, votes, List.of(bit));
        return List.of(
                new Stmt.Store(votes, List.of(Exprs.constant(Scalar.U32, 0))),
                barrier,
                new Stmt.If(ballot.condition(), List.of(vote), List.of()),
                barrier,
                new Stmt.Load(List.of(ballot.target()), votes),
                barrier);
    }

    private static Expr laneOf(Expr number) {
        return apply(Op.AND, number, i32(SIZE - 1));
    }

    private Address slot(Expr index) {
        return new Address(slots, index, 0);
    }
}
