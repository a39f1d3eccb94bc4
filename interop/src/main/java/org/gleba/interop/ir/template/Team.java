package org.gleba.interop.ir.template;

import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.i32;
import static org.gleba.interop.ir.build.Exprs.multiply;
import static org.gleba.interop.ir.build.Exprs.position;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Exprs;

/**
 * The threads of a block that work on one result of a reduction, each with its state. They lie along one axis of the
 * block, and are a power of two in number. On a CPU a team is one thread, and the kernel needs no barrier.
 */
final class Team {
    private final Builder builder;
    private final Accumulator accumulator;
    private final int axis;
    private final boolean alone;
    private final List<Var> state = new ArrayList<>();
    private final List<Memory> posted = new ArrayList<>();

    Team(Builder builder, Accumulator accumulator, int axis) {
        this.builder = builder;
        this.accumulator = accumulator;
        alone = builder.target().cpuLike();
        this.axis = alone ? 1 : axis;
        for (Expr part : accumulator.identity()) {
            state.add(builder.define("state", part));
            if (!alone) {
                posted.add(builder.array("posted", Memory.Space.SHARED, part.type(), Reduction.BLOCK));
            }
        }
    }

    Expr member() {
        return alone ? i32(0) : position(Coordinate.LOCAL_ID, axis);
    }

    Expr size() {
        return alone ? i32(1) : position(Coordinate.BLOCK_SIZE, axis);
    }

    /** Its place among the block's {@link #teams()}. */
    Expr number() {
        return position(Coordinate.LOCAL_ID, 1 - axis);
    }

    Expr teams() {
        return position(Coordinate.BLOCK_SIZE, 1 - axis);
    }

    Expr isLeader() {
        return alone ? Exprs.TRUE : apply(Op.EQ, member(), i32(0));
    }

    List<Expr> state() {
        return List.copyOf(state);
    }

    void reset() {
        assign(accumulator.identity());
    }

    void absorb(List<Expr> other) {
        assign(accumulator.merge(state(), other));
    }

    private void assign(List<Expr> values) {
        for (int part = 0; part < state.size(); part++) {
            builder.assign(state.get(part), values.get(part));
        }
    }

    /** Merges all the members' states into the leader's. */
    void combine() {
        if (alone) {
            return;
        }
        Expr width = position(Coordinate.BLOCK_SIZE, 0);
        Expr self = builder.define("self", thread());
        Var reach = builder.define("reach", size());
        post(self);
        builder.block(done -> builder.add(new Stmt.Loop(builder.capture(() -> {
            builder.assign(reach, apply(Op.SHR, reach, i32(1)));
            builder.when(apply(Op.EQ, reach, i32(0)), () -> builder.add(new Stmt.Leave(done)));
            barrier();
            builder.when(apply(Op.LT, member(), reach), () -> {
                Expr partner = builder.define("partner", add(self, axis == 0 ? reach : multiply(reach, width)));
                absorb(posted.stream()
                        .map(array -> Elements.load(builder, array, partner, 1).getFirst())
                        .toList());
                post(self);
            });
        }))));
    }

    /** Lets one thread of the block (or each live one, if alone) work out a bool after all have come here. */
    Expr once(Expr live, Supplier<Expr> question) {
        Var answer = builder.define("answer", Exprs.FALSE);
        if (alone) {
            builder.when(live, () -> builder.assign(answer, question.get()));
            return answer;
        }
        Memory told = builder.array("told", Memory.Space.SHARED, Scalar.BOOL, 1);
        barrier();
        builder.when(
                apply(Op.EQ, thread(), i32(0)), () -> Elements.store(builder, told, i32(0), List.of(question.get())));
        barrier();
        return Elements.load(builder, told, i32(0), 1).getFirst();
    }

    private static Expr thread() {
        Expr row = multiply(position(Coordinate.LOCAL_ID, 1), position(Coordinate.BLOCK_SIZE, 0));
        return add(row, position(Coordinate.LOCAL_ID, 0));
    }

    private void post(Expr self) {
        for (int part = 0; part < state.size(); part++) {
            Elements.store(builder, posted.get(part), self, List.of(state.get(part)));
        }
    }

    private void barrier() {
        builder.add(new Stmt.Barrier(builder.site(new Site.Meeting(null, "a reduction"))));
    }
}
