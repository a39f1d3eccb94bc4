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
 * The kernel that stores an element function's results in operand 0. Thread {@code [x, y]} takes {@code lanes} columns
 * of row {@code y}.
 */
public final class MapTemplate {
    private MapTemplate() {}

    public static Program build(ElementFunction function, Layout layout, Target target) {
        Builder builder = new Builder(function.name(), target);
        Operands operands = new Operands(builder, layout, function, 1);
        Scalar index = operands.indexType();
        Operands.Row row =
                operands.origin().advance(0, layout.rank() - 1, cast(index, position(Coordinate.GLOBAL_ID, 1)));
        int lanes = layout.lanes();
        Expr first = builder.share(multiply(cast(index, position(Coordinate.GLOBAL_ID, 0)), constant(index, lanes)));
        if (lanes == 1) {
            store(row, first, 1);
        } else {
            Expr end = operands.columns();
            builder.branch(
                    apply(Op.LE, add(first, constant(index, lanes)), end),
                    () -> store(row, first, lanes),
                    () -> builder.count("column", first, end, constant(index, 1), column -> store(row, column, 1)));
        }
        return builder.finish(false);
    }

    private static void store(Operands.Row row, Expr column, int lanes) {
        List<Expr> leaves = new ArrayList<>();
        row.evaluate(column, lanes).forEach(leaves::addAll);
        row.store(0, column, leaves);
    }
}
