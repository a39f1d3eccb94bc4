package org.gleba.interop.ir.emit;

import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.cast;
import static org.gleba.interop.ir.build.Exprs.constant;
import static org.gleba.interop.ir.build.Exprs.i32;
import static org.gleba.interop.ir.build.Exprs.multiply;
import static org.gleba.interop.ir.build.Exprs.position;

import java.util.List;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.build.Builder;

/** Small kernels for the back ends' tests. */
public final class Kernels {
    private Kernels() {}

    /** Takes a {@code u64} cell and an {@code i32}; each thread adds that and its ids on the given axes to the cell. */
    public static Kernel tally(int... axes) {
        return tally(Scalar.U64, axes);
    }

    static Kernel tally(Scalar cell, int... axes) {
        Builder builder = new Builder("tally", Probe.TARGET);
        Memory total = builder.pointer("total", cell, 0);
        Expr amount = builder.value("amount", Scalar.I32, 0);
        for (int axis : axes) {
            amount = add(amount, position(Coordinate.GLOBAL_ID, axis));
        }
        Var old = builder.variable("old", cell);
        builder.add(new Stmt.Atomic(old, AtomicOp.ADD, new Address(total, i32(0), 0), List.of(cast(cell, amount))));
        return builder.finish(false).kernel();
    }

    /** Takes a {@code u64} cell, in which any thread whose id is, or wraps to beyond, the last possible one stores it. */
    static Kernel lastThread() {
        Builder builder = new Builder("last", Probe.TARGET);
        Address cell = new Address(builder.pointer("cell", Scalar.U64, 0), i32(0), 0);
        Expr id = cast(Scalar.U32, position(Coordinate.GLOBAL_ID, 0));
        builder.when(
                apply(Op.LE, constant(Scalar.U32, Integer.MAX_VALUE - 1), id),
                () -> builder.add(new Stmt.Store(cell, List.of(cast(Scalar.U64, id)))));
        return builder.finish(false).kernel();
    }

    /** Takes a launch number and a fault record; the threads of row 2 from column 5 on fault. */
    static Kernel faulting() {
        Builder builder = new Builder("faulting", Probe.TARGET);
        builder.site(new Site.Arithmetic(null, "unused"));
        Expr x = position(Coordinate.GLOBAL_ID, 0);
        Expr fine = apply(Op.OR, apply(Op.LT, x, i32(5)), apply(Op.NE, position(Coordinate.GLOBAL_ID, 1), i32(2)));
        builder.branch(fine, () -> {}, () -> builder.fault(new Site.Arithmetic(null, "far"), apply(Op.NEG, x), i32(5)));
        return builder.finish(false).kernel();
    }

    /** Fills a private array of that length in a loop. */
    static Kernel privateArray(int length) {
        Builder builder = new Builder("private", Probe.TARGET);
        Memory array = builder.array("array", Memory.Space.PRIVATE, Scalar.I32, length);
        builder.count(
                "i",
                i32(0),
                i32(length),
                i32(1),
                i -> builder.add(new Stmt.Store(new Address(array, i, 0), List.of(i))));
        return builder.finish(false).kernel();
    }

    /** Sums the given neighbours of each element of a row. */
    static Kernel stencil(boolean checked, int... offsets) {
        Builder builder = new Builder("stencil", Probe.TARGET);
        Memory from = builder.pointer("from", Scalar.F32, 0);
        Memory into = builder.pointer("into", Scalar.F32, 1);
        Var length = builder.value("length", Scalar.I32, 0);
        Var i = builder.define("i", position(Coordinate.GLOBAL_ID, 0));
        Var sum = builder.define("sum", constant(Scalar.F32, 0));
        for (int offset : offsets) {
            Var at = builder.define("at", add(i, i32(offset)));
            Var value = builder.define("value", constant(Scalar.F32, 0));
            Expr inside =
                    checked ? apply(Op.LT, cast(Scalar.U32, at), cast(Scalar.U32, length)) : constant(Scalar.BOOL, 1);
            builder.branch(
                    inside,
                    () -> builder.add(new Stmt.Load(List.of(value), new Address(from, at, 0))),
                    () -> builder.fault(new Site.Bounds(null, "from", 0, 1, false), at, length));
            builder.assign(sum, add(sum, multiply(value, constant(Scalar.F32, 3))));
        }
        builder.add(new Stmt.Store(new Address(into, i, 0), List.of(sum)));
        return builder.finish(false).kernel();
    }
}
