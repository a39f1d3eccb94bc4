package org.gleba.interop.ir.testing;

import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.cast;
import static org.gleba.interop.ir.build.Exprs.constant;
import static org.gleba.interop.ir.build.Exprs.i32;
import static org.gleba.interop.ir.build.Exprs.multiply;
import static org.gleba.interop.ir.build.Exprs.select;

import java.util.List;
import java.util.function.Consumer;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Site;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.pass.Verifier;

/** A {@link Builder} with short ways to write the shapes that the compiler makes. */
public final class Sketch {
    public static final Expr X = new Expr.Position(Coordinate.GLOBAL_ID, 0);
    public static final Expr Y = new Expr.Position(Coordinate.GLOBAL_ID, 1);
    public static final Expr LOCAL_X = new Expr.Position(Coordinate.LOCAL_ID, 0);
    public static final Expr LOCAL_Y = new Expr.Position(Coordinate.LOCAL_ID, 1);

    public final Builder code = new Builder("sketch", new Target(true, true, 0, true, 1024, 48 * 1024));
    private int buffers;
    private int values;

    public static Expr less(Expr a, Expr b) {
        return apply(Op.LT, a, b);
    }

    public static Expr minus(Expr a, Expr b) {
        return apply(Op.SUB, a, b);
    }

    /** Numbers the points of a box whose sides are {@code size}, with x fastest. */
    public static Expr flat(Coordinate id, Coordinate size) {
        Expr index = new Expr.Position(id, 2);
        for (int axis = 1; axis >= 0; axis--) {
            index = add(multiply(index, new Expr.Position(size, axis)), new Expr.Position(id, axis));
        }
        return index;
    }

    public static Expr floorDiv(Expr a, Expr b) {
        Expr quotient = apply(Op.DIV, a, b);
        return select(roundsUp(a, b), minus(quotient, constant(a.type(), 1)), quotient);
    }

    public static Expr floorMod(Expr a, Expr b) {
        Expr rest = apply(Op.REM, a, b);
        return select(roundsUp(a, b), add(rest, b), rest);
    }

    private static Expr roundsUp(Expr a, Expr b) {
        Expr rest = apply(Op.REM, a, b);
        Expr zero = constant(a.type(), 0);
        return Exprs.and(apply(Op.NE, rest, zero), less(apply(Op.XOR, rest, b), zero));
    }

    public Memory buffer(DType element) {
        return code.pointer("buffer", element, buffers++);
    }

    public Var parameter(Scalar type) {
        return code.value("value", type, values++);
    }

    public Var let(Expr value) {
        return code.define("v", value);
    }

    public Var load(Memory memory, Expr index) {
        Var loaded = code.variable("loaded", (Scalar) memory.element());
        code.add(new Stmt.Load(List.of(loaded), new Address(memory, index, 0)));
        return loaded;
    }

    public void store(Memory memory, Expr index, Expr value) {
        code.add(new Stmt.Store(new Address(memory, index, 0), List.of(value)));
    }

    public Var atomic(AtomicOp op, Memory memory, Expr index, Expr... operands) {
        Var old = code.variable("old", (Scalar) memory.element());
        code.add(new Stmt.Atomic(old, op, new Address(memory, index, 0), List.of(operands)));
        return old;
    }

    public void barrier() {
        code.add(new Stmt.Barrier(code.site(new Site.Meeting(null, "barrier"))));
    }

    public void leaveIf(Expr condition, int label) {
        code.when(condition, () -> code.add(new Stmt.Leave(label)));
    }

    public void repeatWhile(Expr condition, Runnable body) {
        code.block(end -> code.add(new Stmt.Loop(code.capture(() -> {
            leaveIf(Exprs.not(condition), end);
            body.run();
        }))));
    }

    public void count(Expr to, Consumer<Var> body) {
        code.count("i", i32(0), to, i32(1), body);
    }

    public void checkThat(Expr condition, Expr index, Expr length, Runnable then) {
        Runnable fault = () -> code.fault(new Site.Arithmetic(null, "failed"), index, length);
        code.add(new Stmt.If(condition, code.capture(then), code.capture(fault)));
    }

    public void check(Expr index, Expr length, Runnable then) {
        Scalar unsigned = index.type().size() == Long.BYTES ? Scalar.U64 : Scalar.U32;
        checkThat(less(cast(unsigned, index), cast(unsigned, length)), index, length, then);
    }

    public void check(Expr index, Expr length) {
        check(index, length, () -> {});
    }

    /** The kernel, which has been verified. */
    public Kernel kernel() {
        Kernel kernel = code.finish(false).kernel();
        Verifier.verify(kernel);
        return kernel;
    }
}
