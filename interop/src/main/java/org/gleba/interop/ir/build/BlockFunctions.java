package org.gleba.interop.ir.build;

import static org.gleba.interop.ir.build.Folding.apply;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Target;

/**
 * What a block's threads compute together, for any shape of block. Each function leaves its scratch array ready for
 * the next, and gives a reduction by loads that all threads share, so that it is seen to be the same in all.
 */
public final class BlockFunctions {
    private static final Expr ZERO = Exprs.i32(0);
    private static final Expr ONE = Exprs.i32(1);

    private final Builder builder;
    private final Map<Scalar, Memory> scratchByType = new HashMap<>();

    public BlockFunctions(Builder builder) {
        this.builder = builder;
    }

    /** A thread's place in its block, with {@code x} running fastest. */
    public static Expr threadNumber() {
        Expr number = Exprs.position(Expr.Coordinate.LOCAL_ID, 2);
        for (int axis = 1; axis >= 0; axis--) {
            Expr before = Exprs.multiply(number, Exprs.position(Expr.Coordinate.BLOCK_SIZE, axis));
            number = Exprs.add(before, Exprs.position(Expr.Coordinate.LOCAL_ID, axis));
        }
        return number;
    }

    public static Expr threadCount() {
        Expr count = ONE;
        for (int axis = 0; axis < 3; axis++) {
            count = Exprs.multiply(count, Exprs.position(Expr.Coordinate.BLOCK_SIZE, axis));
        }
        return count;
    }

    /** Combines all the threads' values by {@code op}; or, with {@code scan}, those up to each thread's own. */
    public Value combine(Op op, boolean scan, Value value, Site.Meeting meeting) {
        int site = builder.site(meeting);
        return Lanes.map(builder, meeting.function(), List.of(value), scalars -> {
            Scalar type = Promotion.numeric(scalars);
            Round round = new Round(op, widened(Conversions.operand(type, scalars.getFirst())), site);
            if (builder.target().warpSize() > 0) {
                round.byWarps(scan);
            } else if (builder.target().cpuLike()) {
                round.byOneThread(scan);
            } else if (scan) {
                round.scanByDoubling();
            } else {
                round.reduceByTree();
            }
            return Value.of(Exprs.cast(type, round.result));
        });
    }

    /** The value that another lane of the warp has. */
    public Value shuffle(Value value, Expr lane, Site.Meeting meeting) {
        int site = builder.site(meeting);
        Value.Typed typed = Conversions.settle(value);
        Expr source = builder.share(Exprs.cast(Scalar.I32, lane));
        List<Expr> leaves = new ArrayList<>();
        for (Expr leaf : typed.leaves()) {
            leaves.add(Exprs.cast(leaf.type(), shuffled(widened(leaf), source, site)));
        }
        return new Value.Typed(typed.type(), leaves);
    }

    /** A bit for each lane of the warp in which the condition holds. */
    public Value ballot(Expr condition, Site.Meeting meeting) {
        Var lanes = builder.variable("lanes", Scalar.U32);
        builder.add(new Stmt.Ballot(lanes, condition, builder.site(meeting)));
        return Value.of(lanes);
    }

    private Var shuffled(Expr value, Expr lane, int site) {
        Var other = builder.variable("other", value.type());
        builder.add(new Stmt.Shuffle(other, value, lane, site));
        return other;
    }

    private static Expr widened(Expr value) {
        Scalar type = value.type();
        return type.size() >= Integer.BYTES ? value : Exprs.cast(type.isFloat() ? Scalar.F32 : Scalar.I32, value);
    }

    private Memory newScratch(Scalar type) {
        Target target = builder.target();
        int count = target.warpSize() > 0 ? Math.ceilDiv(target.maxBlock(), target.warpSize()) : target.maxBlock() + 1;
        return builder.array("scratch", Memory.Space.SHARED, type, count);
    }

    /** One combination of one scalar from each thread. */
    private final class Round {
        private final Op op;
        private final int site;
        private final Var result;
        private final Memory scratch;
        private final Expr thread = builder.define("thread", threadNumber());
        private final Expr threads = builder.define("threads", threadCount());

        Round(Op op, Expr value, int site) {
            this.op = op;
            this.site = site;
            this.result = builder.define("combined", value);
            this.scratch = scratchByType.computeIfAbsent(value.type(), BlockFunctions.this::newScratch);
        }

        /** Scans each warp, reading only lower lanes since the last warp may lack higher ones. */
        void byWarps(boolean scan) {
            int size = builder.target().warpSize();
            Expr lane = builder.share(apply(Op.REM, thread, size));
            Expr warp = builder.share(apply(Op.DIV, thread, size));
            for (int distance = 1; distance < size; distance *= 2) {
                Expr exists = builder.share(apply(Op.LE, Exprs.i32(distance), lane));
                Var lower = shuffled(result, Exprs.select(exists, apply(Op.SUB, lane, distance), lane), site);
                builder.assign(result, Exprs.select(exists, apply(op, lower, result), result));
            }
            Expr last = apply(Op.OR, apply(Op.EQ, lane, size - 1L), apply(Op.EQ, thread, apply(Op.SUB, threads, 1)));
            builder.when(last, () -> store(warp));
            meet();
            if (scan) {
                builder.count("warp", ZERO, warp, ONE, this::include);
            } else {
                builder.assign(result, load(ZERO));
                Expr warps = builder.share(apply(Op.DIV, apply(Op.ADD, threads, size - 1L), size));
                builder.count("warp", ONE, warps, ONE, this::include);
            }
            meet();
        }

        /** A total goes in a slot of its own, which the next round writes only after its first barrier. */
        void byOneThread(boolean scan) {
            Expr total = Exprs.i32(scratch.count() - 1);
            store(thread);
            meet();
            builder.when(apply(Op.EQ, thread, 0), () -> {
                builder.count("other", ONE, threads, ONE, other -> {
                    include(other);
                    if (scan) {
                        store(other);
                    }
                });
                store(total);
            });
            meet();
            builder.assign(result, load(scan ? thread : total));
        }

        void scanByDoubling() {
            doubling(distance -> {
                store(thread);
                meet();
                builder.when(apply(Op.LE, distance, thread), () -> include(apply(Op.SUB, thread, distance)));
                meet();
            });
        }

        void reduceByTree() {
            store(thread);
            meet();
            doubling(distance -> {
                Expr partner = builder.share(apply(Op.ADD, thread, distance));
                Expr leads = apply(Op.EQ, apply(Op.AND, thread, apply(Op.SUB, apply(Op.SHL, distance, 1), 1)), 0);
                builder.when(apply(Op.AND, leads, apply(Op.LT, partner, threads)), () -> {
                    include(partner);
                    store(thread);
                });
                meet();
            });
            builder.assign(result, load(ZERO));
            meet();
        }

        /** Runs {@code body} for each power of two below the number of threads. */
        private void doubling(Consumer<Expr> body) {
            Expr zeros = apply(Op.LEADING_ZEROS, apply(Op.SUB, threads, 1));
            Expr levels = builder.share(apply(Op.SUB, Exprs.i32(Integer.SIZE), zeros));
            builder.count("level", ZERO, levels, ONE, level -> body.accept(builder.share(apply(Op.SHL, ONE, level))));
        }

        private void include(Expr slot) {
            builder.assign(result, apply(op, result, load(slot)));
        }

        private Expr load(Expr slot) {
            Var value = builder.variable("part", result.type());
            builder.add(new Stmt.Load(List.of(value), new Address(scratch, slot, 0)));
            return value;
        }

        private void store(Expr slot) {
            builder.add(new Stmt.Store(new Address(scratch, slot, 0), List.of(result)));
        }

        private void meet() {
            builder.barrier(site);
        }
    }
}
