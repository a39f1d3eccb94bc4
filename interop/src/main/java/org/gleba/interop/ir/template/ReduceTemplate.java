package org.gleba.interop.ir.template;

import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.cast;
import static org.gleba.interop.ir.build.Exprs.constant;
import static org.gleba.interop.ir.build.Exprs.i32;
import static org.gleba.interop.ir.build.Exprs.multiply;
import static org.gleba.interop.ir.build.Exprs.position;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Program;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.template.Reduction.Setting;

/**
 * The kernel that reduces an element function's results, in one launch and in an order that does not depend on timing.
 *
 * <p>Each result belongs to a team of threads in each of several blocks, the splits. A team merges its states through
 * shared memory and leaves the outcome in the scratch; the last team to do so merges them all. On a CPU a team is one
 * thread, which takes one contiguous stretch.
 */
public final class ReduceTemplate {
    private static final int PARTIALS_AT_ONCE = 4;

    private final Builder builder;
    private final Reduction reduction;
    private final Operands operands;
    private final Accumulator accumulator;
    private final Scalar indexType;
    private final int unrolling;
    private final Expr count;
    private final Expr splits;
    private final Expr split = position(Coordinate.BLOCK_ID, 2);
    private final Team team;

    private ReduceTemplate(Reduction reduction, Target target) {
        this.reduction = reduction;
        builder = new Builder(
                reduction.function().name() + "_" + reduction.reducer().label(), target);
        operands = new Operands(builder, reduction.layout(), reduction.function(), 0);
        indexType = operands.indexType();
        accumulator = new Accumulator(builder, reduction.reducer(), reduction.element(), indexType);
        unrolling = reduction.unrolling(target);
        count = setting(Setting.COUNT, indexType);
        splits = setting(Setting.SPLITS, Scalar.I32);
        team = new Team(builder, accumulator, reduction.alongReduced() ? 0 : 1);
    }

    public static Program build(Reduction reduction, Target target) {
        return new ReduceTemplate(reduction, target).build();
    }

    private Expr setting(Setting setting, Scalar type) {
        int first = reduction.layout().valueCount()
                + reduction.function().valueTypes().size();
        return builder.value(setting.name().toLowerCase(Locale.ROOT), type, first + setting.ordinal());
    }

    private Program build() {
        Expr block = builder.define(
                "block",
                add(
                        cast(indexType, position(Coordinate.BLOCK_ID, 0)),
                        multiply(
                                cast(indexType, position(Coordinate.BLOCK_ID, 1)),
                                setting(Setting.ROW_OF_BLOCKS, indexType))));
        Expr result = builder.define(
                "result", add(multiply(block, cast(indexType, team.teams())), cast(indexType, team.number())));
        Expr results = setting(Setting.RESULTS, indexType);
        Expr live = builder.define("live", apply(Op.LT, result, results));
        Expr leads = builder.define("leads", Exprs.and(live, team.isLeader()));
        builder.when(live, () -> accumulate(operands.origin().advance(0, reduction.keptRank(), result)));
        team.combine();
        builder.branch(apply(Op.EQ, splits, i32(1)), () -> builder.when(leads, () -> store(result)), () -> {
            Partials partials =
                    new Partials(builder, reduction.layout().operands().size() + 1);
            Expr first = builder.define("first", multiply(cast(Scalar.I32, result), splits));
            builder.when(leads, () -> partials.write(add(first, split), team.state()));
            Expr ticket = cast(Scalar.I32, builder.target().cpuLike() ? result : block);
            builder.when(team.once(live, () -> partials.isLast(ticket, splits)), () -> {
                team.reset();
                builder.when(live, () -> gather(partials, first));
                team.combine();
                builder.when(leads, () -> store(result));
            });
        });
        return builder.finish(true);
    }

    /** The whole device waits for this one team, so it asks for several partial results before it uses any. */
    private void gather(Partials partials, Expr first) {
        Expr last = builder.define("last", apply(Op.SUB, splits, i32(1)));
        Expr leap = builder.share(multiply(team.size(), i32(PARTIALS_AT_ONCE)));
        builder.count("split", team.member(), splits, leap, start -> {
            List<Expr> places = new ArrayList<>();
            List<List<Expr>> states = new ArrayList<>();
            for (int ahead = 0; ahead < PARTIALS_AT_ONCE; ahead++) {
                places.add(builder.share(add(start, multiply(team.size(), i32(ahead)))));
                states.add(partials.read(add(first, apply(Op.MIN, places.getLast(), last)), team.state()));
            }
            for (int ahead = 0; ahead < PARTIALS_AT_ONCE; ahead++) {
                List<Expr> state = states.get(ahead);
                builder.when(apply(Op.LE, places.get(ahead), last), () -> team.absorb(state));
            }
        });
    }

    private void store(Expr result) {
        Memory out = builder.pointer(
                "out", reduction.result(), reduction.layout().operands().size());
        Expr value = accumulator.finish(team.state(), count, reduction.result());
        builder.add(new Stmt.Store(new Address(out, result, 0), List.of(value)));
    }

    private void accumulate(Operands.Row row) {
        int lanes = reduction.layout().lanes();
        Expr groups = builder.share(lanes == 1 ? count : apply(Op.DIV, count, index(lanes)));
        Expr worker = builder.define("worker", cast(indexType, add(multiply(split, team.size()), team.member())));
        Expr workers = builder.define("workers", cast(indexType, multiply(splits, team.size())));
        if (builder.target().cpuLike()) {
            Expr stretch = builder.define("stretch", add(apply(Op.DIV, groups, workers), index(1)));
            Expr start = builder.define("start", multiply(worker, stretch));
            Expr end = builder.define("end", apply(Op.MIN, add(start, stretch), groups));
            sweep(row, start, end, index(1), index(unrolling));
        } else {
            Expr size = builder.share(cast(indexType, team.size()));
            Expr tile = multiply(cast(indexType, split), multiply(size, index(unrolling)));
            Expr start = builder.define("start", add(tile, cast(indexType, team.member())));
            sweep(row, start, groups, size, builder.share(multiply(workers, index(unrolling))));
        }
        if (lanes > 1) {
            Expr rest = builder.define("rest", add(multiply(groups, index(lanes)), worker));
            builder.count("tail", rest, count, workers, element -> take(row, List.of(element), 1));
        }
    }

    /** Every {@code leap} from {@code start}, takes several groups {@code step} apart; singly where they pass the end. */
    private void sweep(Operands.Row row, Expr start, Expr end, Expr step, Expr leap) {
        int lanes = reduction.layout().lanes();
        Expr.Var next = builder.define("next", start);
        Expr limit = builder.define("limit", apply(Op.SUB, end, multiply(step, index(unrolling - 1))));
        builder.count("group", start, limit, leap, group -> {
            List<Expr> firsts = new ArrayList<>();
            for (int ahead = 0; ahead < unrolling; ahead++) {
                firsts.add(multiply(add(group, multiply(step, index(ahead))), index(lanes)));
            }
            take(row, firsts, lanes);
            builder.assign(next, add(group, leap));
        });
        if (unrolling > 1) {
            builder.count("group", next, end, step, group -> take(row, List.of(multiply(group, index(lanes))), lanes));
        }
    }

    /** Adds {@code lanes} elements from each of these places in the reduced axes' C order. */
    private void take(Operands.Row row, List<Expr> firsts, int lanes) {
        int last = reduction.layout().rank() - 1;
        List<Expr> elements = new ArrayList<>();
        List<Expr> indices = new ArrayList<>();
        for (Expr place : firsts) {
            Expr first = builder.share(place);
            Operands.Row inner = row;
            Expr column = first;
            if (reduction.keptRank() < last) {
                inner = row.advance(reduction.keptRank(), last, operands.divide(Op.DIV, first, operands.columns()));
                column = operands.divide(Op.REM, first, operands.columns());
            }
            for (List<Expr> element : inner.evaluate(column, lanes)) {
                indices.add(add(first, index(elements.size() % lanes)));
                elements.add(element.getFirst());
            }
        }
        team.absorb(accumulator.batch(elements, indices));
    }

    private Expr index(int value) {
        return constant(indexType, value);
    }
}
