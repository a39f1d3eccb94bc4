package org.gleba.interop.ir.template;

import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.cast;
import static org.gleba.interop.ir.build.Exprs.constant;
import static org.gleba.interop.ir.build.Exprs.multiply;
import static org.gleba.interop.ir.build.Exprs.position;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Program;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.build.Builder;

/**
 * The kernel that stores an element function's results in operand 0. Thread {@code [x, y]} takes a few columns
 * of row {@code y}.
 */
public final class MapTemplate {
    private static final int NARROW_ACCESSES = 4;

    private MapTemplate() {}

    /** A GPU thread that cannot take neighbours with one wide access takes a few columns far apart instead. */
    public static int columnsPerThread(Layout layout, Target target) {
        boolean scalars = layout.operands().stream().allMatch(operand -> operand.element() instanceof Scalar);
        return layout.lanes() == 1 && scalars && target.hidesLatency() ? NARROW_ACCESSES : layout.lanes();
    }

    public static Program build(ElementFunction function, Layout layout, Target target) {
        Builder builder = new Builder(function.name(), target);
        Operands operands = new Operands(builder, layout, function, 1);
        Scalar index = operands.indexType();
        Operands.Row row =
                operands.origin().advance(0, layout.rank() - 1, cast(index, position(Coordinate.GLOBAL_ID, 1)));
        int lanes = layout.lanes();
        int accesses = columnsPerThread(layout, target) / lanes;
        Expr first = builder.share(multiply(cast(index, position(Coordinate.GLOBAL_ID, 0)), constant(index, lanes)));
        Expr end = operands.columns();
        if (accesses > 1) {
            Expr step = builder.define("step", cast(index, position(Coordinate.GLOBAL_SIZE, 0)));
            Expr start = builder.share(apply(Op.SUB, first, operands.lead()));
            List<Expr> columns = new ArrayList<>(List.of(start));
            for (int access = 1; access < accesses; access++) {
                columns.add(builder.share(add(start, multiply(step, constant(index, access)))));
            }
            storeApart(builder, row, columns, end);
        } else if (lanes > 1) {
            builder.branch(
                    apply(Op.LE, add(first, constant(index, lanes)), end),
                    () -> store(row, first, lanes),
                    () -> builder.count("column", first, end, constant(index, 1), column -> store(row, column, 1)));
        } else {
            store(row, first, 1);
        }
        return builder.finish(false);
    }

    private static void store(Operands.Row row, Expr column, int lanes) {
        row.store(
                0,
                column,
                row.evaluate(column, lanes).stream().flatMap(List::stream).toList());
    }

    /**
     * Nothing is stored until all is loaded, so that the loads overlap. A column outside the row loads the nearest
     * and drops it: a loop for the row's end would hold up every block by several trips to memory.
     */
    private static void storeApart(Builder builder, Operands.Row row, List<Expr> columns, Expr end) {
        Expr last = builder.share(add(end, constant(end.type(), -1)));
        List<List<List<Expr>>> loaded = new ArrayList<>();
        for (Expr column : columns) {
            Expr inside = apply(Op.MAX, apply(Op.MIN, column, last), constant(end.type(), 0));
            loaded.add(row.load(builder.share(inside), 1));
        }
        // Without a sign, a column before the start is past the end too.
        Scalar unsigned = end.type().unsigned();
        for (int access = 0; access < columns.size(); access++) {
            Expr column = columns.get(access);
            List<List<Expr>> inputs = loaded.get(access);
            builder.branch(
                    apply(Op.LT, cast(unsigned, column), cast(unsigned, end)),
                    () -> row.store(0, column, row.compute(inputs, column, 1).getFirst()),
                    () -> {});
        }
    }
}
