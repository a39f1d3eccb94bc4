package org.gleba.interop.ir.emit;

import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.cast;
import static org.gleba.interop.ir.build.Exprs.constant;
import static org.gleba.interop.ir.build.Exprs.i32;
import static org.gleba.interop.ir.emit.Probe.THREAD;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.VectorType;
import org.gleba.interop.ir.build.Builder;

/** Control flow, names, vector accesses and atomics. */
final class StatementProbes {
    private static final int THREADS = 8;
    private static final int DEPTH = 300;

    private StatementProbes() {}

    static Probe controlFlow() {
        Probe probe = new Probe("*/ \"kernel\"\n#error ż", THREADS, 3);
        for (String name :
                List.of("int", "kernel", "M_PI", "M_PI", "", "9", "żółć", "x_2", "x", "x", "origin", "a;\n#")) {
            probe.expect("name " + name, probe.input(name, Scalar.I32, t -> t + name.length()), t -> t + name.length());
        }
        for (Scalar type : List.of(Scalar.I32, Scalar.I64)) {
            turns(probe, type, type.max() - 7, 1, t -> Math.max(0, 7 - t));
            turns(probe, type, type.max() - 7, 4, t -> t < 3 ? 2 : t < 7 ? 1 : 0);
            turns(probe, type, type.min(), type.max(), t -> t == 0 ? 3 : 2);
        }
        oddNumbersBelowThread(probe);

        Builder builder = probe.builder;
        Var reached = builder.define("reached", i32(0));
        builder.block(exit -> nest(builder, reached, exit, 0));
        probe.expect("deep statements", reached, t -> Math.min(DEPTH, t * 50));
        Expr chain = THREAD;
        for (int i = 0; i < DEPTH; i++) {
            chain = apply(i < DEPTH / 2 ? Op.SUB : Op.MAX, i32(0), chain);
        }
        probe.expect("deep expression", chain, t -> t);
        return probe;
    }

    private static void turns(Probe probe, Scalar type, long first, long step, IntToLongFunction expected) {
        Builder builder = probe.builder;
        Var from = probe.input("from", type, t -> first + t);
        Var turns = builder.define("turns", i32(0));
        builder.count("i", from, constant(type, type.max()), constant(type, step), _ -> increment(builder, turns));
        probe.expect(type + " loop by " + step, turns, expected);
    }

    private static void oddNumbersBelowThread(Probe probe) {
        Builder builder = probe.builder;
        Var i = builder.define("i", i32(0));
        Var odd = builder.define("odd", i32(0));
        builder.block(done -> builder.add(new Stmt.Loop(builder.capture(() -> builder.block(next -> {
            increment(builder, i);
            builder.when(apply(Op.LE, THREAD, i), () -> builder.add(new Stmt.Leave(done)));
            Expr even = apply(Op.EQ, apply(Op.AND, i, i32(1)), i32(0));
            builder.count("j", i32(0), i, i32(1), _ -> builder.when(even, () -> builder.add(new Stmt.Leave(next))));
            increment(builder, odd);
        })))));
        probe.expect("break and continue", odd, t -> t / 2);
    }

    private static void nest(Builder builder, Var reached, int exit, int level) {
        if (level == DEPTH) {
            builder.add(new Stmt.Leave(exit));
            return;
        }
        Runnable inner = () -> nest(builder, reached, exit, level + 1);
        builder.when(apply(Op.LT, i32(level / 50), THREAD), () -> {
            increment(builder, reached);
            if (level % 30 == 0) {
                builder.count("once", i32(0), i32(1), i32(1 + level / 150), _ -> inner.run());
            } else {
                inner.run();
            }
        });
    }

    private static void increment(Builder builder, Var variable) {
        builder.assign(variable, add(variable, i32(1)));
    }

    /** What one wide store writes is read back wide, and one scalar at a time. */
    static Probe vectors() {
        Probe probe = new Probe("vectors", THREADS, THREADS);
        for (Scalar type : Scalar.values()) {
            for (int lanes = 2; lanes * type.size() <= 16; lanes *= 2) {
                VectorType vector = new VectorType(type, lanes);
                Memory memory = switch (lanes) {
                    case 2 -> probe.builder.array("own", Memory.Space.PRIVATE, vector, THREADS);
                    case 8 -> probe.builder.array("tile", Memory.Space.SHARED, vector, THREADS);
                    default -> probe.scratch(vector);
                };
                roundTrip(probe, memory, vector);
            }
        }
        probe.builder.add(new Stmt.Barrier(0));
        return probe;
    }

    private static void roundTrip(Probe probe, Memory memory, VectorType vector) {
        Scalar type = vector.element();
        List<Expr> values = new ArrayList<>();
        List<Var> targets = new ArrayList<>();
        for (int lane = 0; lane < vector.lanes(); lane++) {
            values.add(cast(type, apply(Op.SUB, THREAD, i32(lane))));
            targets.add(probe.builder.variable("lane", type));
        }
        probe.builder.add(new Stmt.Store(new Address(memory, THREAD, 0), values));
        probe.builder.add(new Stmt.Load(targets, new Address(memory, THREAD, 0)));
        for (int lane : List.of(0, vector.lanes() / 2, vector.lanes() - 1)) {
            IntToLongFunction expected = t -> type.cast(Scalar.I32, t - lane);
            probe.expect(vector + " lane " + lane, targets.get(lane), expected);
            probe.expect(
                    vector + " at " + lane,
                    probe.load(type, new Address(memory, THREAD, lane * type.size())),
                    expected);
        }
    }

    /** Every thread applies each operation, with its id less 3, to one cell that starts as 1. */
    static Probe atomics() {
        return atomics(List.of(Scalar.I32, Scalar.U32, Scalar.I64, Scalar.U64, Scalar.F32, Scalar.F64));
    }

    static Probe atomics(List<Scalar> types) {
        Probe probe = new Probe("atomics", THREADS, THREADS);
        Builder builder = probe.builder;
        List<Runnable> updates = new ArrayList<>();
        List<Runnable> checks = new ArrayList<>();
        for (Scalar type : types) {
            int cells = AtomicOp.values().length;
            for (Memory memory :
                    List.of(probe.scratch(type), builder.array("cells", Memory.Space.SHARED, type, cells))) {
                for (AtomicOp op : AtomicOp.values()) {
                    if (op.accepts(type) && op != AtomicOp.LOAD) {
                        Address cell = new Address(memory, i32(op.ordinal()), 0);
                        builder.add(new Stmt.Store(cell, List.of(constant(type, 1))));
                        updates.add(() -> atomic(builder, type, op, cell));
                        checks.add(() -> probe.expect(
                                op + " " + type + " " + memory.space(),
                                atomic(builder, type, AtomicOp.LOAD, cell),
                                _ -> type.cast(Scalar.I64, outcome(op, type))));
                    }
                }
            }
            Address own = new Address(probe.scratch(type), THREAD, 0);
            atomic(builder, type, AtomicOp.EXCHANGE, own);
            probe.expect("old " + type, atomic(builder, type, AtomicOp.ADD, own), _ -> type.cast(Scalar.I64, -9));
        }
        builder.add(new Stmt.Barrier(0));
        updates.forEach(Runnable::run);
        builder.add(new Stmt.Fence());
        builder.add(new Stmt.Barrier(0));
        checks.forEach(Runnable::run);
        return probe;
    }

    private static Var atomic(Builder builder, Scalar type, AtomicOp op, Address cell) {
        List<Expr> operands = switch (op) {
            case LOAD -> List.of();
            case EXCHANGE -> List.of(constant(type, -9));
            case COMPARE_AND_SWAP -> List.of(cast(type, THREAD), constant(type, -5));
            default -> List.of(cast(type, apply(Op.SUB, THREAD, i32(3))));
        };
        Var old = builder.variable("old", type);
        builder.add(new Stmt.Atomic(old, op, cell, operands));
        return old;
    }

    private static long outcome(AtomicOp op, Scalar type) {
        boolean unsigned = type.isInteger() && !type.isSigned();
        return switch (op) {
            case ADD -> 5;
            case MIN -> unsigned ? 0 : -3;
            case MAX -> unsigned ? -1 : 4;
            case AND -> 0;
            case OR -> -1;
            case XOR -> 1 ^ -3 ^ -2 ^ -1 ^ 1 ^ 2 ^ 3 ^ 4;
            case EXCHANGE -> -9;
            default -> -5;
        };
    }

    /** The block's second warp has 8 lanes. */
    static Probe shuffles() {
        Probe probe = new Probe("shuffles", 40, 40);
        for (Scalar type : List.of(Scalar.I32, Scalar.U32, Scalar.I64, Scalar.U64, Scalar.F32, Scalar.F64)) {
            Var taken = probe.builder.variable("taken", type);
            probe.builder.add(new Stmt.Shuffle(taken, cast(type, THREAD), apply(Op.XOR, THREAD, i32(-31)), 0));
            probe.expect("shuffle " + type, taken, t -> type.cast(Scalar.I32, t ^ 1));
        }
        return probe;
    }
}
