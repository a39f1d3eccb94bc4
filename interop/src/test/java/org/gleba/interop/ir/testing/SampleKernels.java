package org.gleba.interop.ir.testing;

import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.and;
import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.constant;
import static org.gleba.interop.ir.build.Exprs.i32;
import static org.gleba.interop.ir.build.Exprs.multiply;
import static org.gleba.interop.ir.testing.Sketch.LOCAL_X;
import static org.gleba.interop.ir.testing.Sketch.LOCAL_Y;
import static org.gleba.interop.ir.testing.Sketch.X;
import static org.gleba.interop.ir.testing.Sketch.Y;
import static org.gleba.interop.ir.testing.Sketch.less;
import static org.gleba.interop.ir.testing.Sketch.minus;

import java.util.function.Consumer;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.Builder;

/** Well-known kernels on {@code f32}, with their checks. Each says what its parameters are. */
public final class SampleKernels {
    public static final int TILE = 16;
    private static final Expr ZERO = constant(Scalar.F32, 0);

    private final Sketch sketch = new Sketch();
    private final Builder code = sketch.code;

    /** x, y, their length, a. */
    public Kernel saxpy() {
        Memory x = sketch.buffer(Scalar.F32);
        Memory y = sketch.buffer(Scalar.F32);
        Var n = sketch.parameter(Scalar.I32);
        Var a = sketch.parameter(Scalar.F32);
        Var i = sketch.let(X);
        set(y, n, i, add(multiply(a, get(x, n, i)), get(y, n, i)));
        return sketch.kernel();
    }

    /** Source, target, height, width. */
    public Kernel stencil() {
        Memory source = sketch.buffer(Scalar.F32);
        Memory target = sketch.buffer(Scalar.F32);
        Var height = sketch.parameter(Scalar.I32);
        Var width = sketch.parameter(Scalar.I32);
        Var x = sketch.let(X);
        Var y = sketch.let(Y);
        Expr inside = and(and(less(i32(0), x), less(i32(0), y)), less(x, minus(width, i32(1))));
        code.when(and(inside, less(add(y, i32(1)), height)), () -> {
            Expr sum = get(source, height, width, y, x);
            for (int side : new int[] {-1, 1}) {
                sum = add(sum, get(source, height, width, y, add(x, i32(side))));
                sum = add(sum, get(source, height, width, minus(y, i32(side)), x));
            }
            set(target, height, width, y, x, sum);
        });
        return sketch.kernel();
    }

    /** x, the sum, x's length. */
    public Kernel total(int block) {
        Memory x = sketch.buffer(Scalar.F32);
        Memory out = sketch.buffer(Scalar.F32);
        Var n = sketch.parameter(Scalar.I32);
        Memory part = code.array("part", Memory.Space.SHARED, Scalar.F32, block);
        Expr size = i32(block);
        Var t = sketch.let(LOCAL_X);
        Var value = sketch.let(ZERO);
        code.when(less(X, n), () -> code.assign(value, get(x, n, X)));
        set(part, size, t, value);
        Var step = sketch.let(Sketch.floorDiv(size, i32(2)));
        sketch.repeatWhile(less(i32(0), step), () -> {
            sketch.barrier();
            code.when(less(t, step), () -> set(part, size, t, add(get(part, size, t), get(part, size, add(t, step)))));
            code.assign(step, Sketch.floorDiv(step, i32(2)));
        });
        code.when(apply(Op.EQ, t, i32(0)), () -> sketch.atomic(AtomicOp.ADD, out, i32(0), get(part, size, t)));
        return sketch.kernel();
    }

    /** Two square matrices, their product, their side. */
    public Kernel tiledProduct() {
        Memory a = sketch.buffer(Scalar.F32);
        Memory b = sketch.buffer(Scalar.F32);
        Memory c = sketch.buffer(Scalar.F32);
        Var n = sketch.parameter(Scalar.I32);
        Memory left = code.array("left", Memory.Space.SHARED, Scalar.F32, TILE * TILE);
        Memory right = code.array("right", Memory.Space.SHARED, Scalar.F32, TILE * TILE);
        Expr side = i32(TILE);
        Var sum = sketch.let(ZERO);
        sketch.count(Sketch.floorDiv(add(n, i32(TILE - 1)), side), tile -> {
            stage(left, a, n, Y, add(multiply(tile, side), LOCAL_X));
            stage(right, b, n, add(multiply(tile, side), LOCAL_Y), X);
            sketch.barrier();
            sketch.count(side, k -> {
                Expr product = multiply(get(left, side, side, LOCAL_Y, k), get(right, side, side, k, LOCAL_X));
                code.assign(sum, add(sum, product));
            });
            sketch.barrier();
        });
        code.when(and(less(Y, n), less(X, n)), () -> set(c, n, n, Y, X, sum));
        return sketch.kernel();
    }

    /** Positions, forces, their length. */
    public Kernel bodies() {
        Memory positions = sketch.buffer(Scalar.F32);
        Memory forces = sketch.buffer(Scalar.F32);
        Var n = sketch.parameter(Scalar.I32);
        code.block(end -> {
            sketch.leaveIf(apply(Op.LE, n, X), end);
            Var force = sketch.let(ZERO);
            sketch.count(n, j -> code.assign(force, add(force, minus(get(positions, n, j), get(positions, n, X)))));
            set(forces, n, X, force);
        });
        return sketch.kernel();
    }

    private void stage(Memory tile, Memory matrix, Expr n, Expr row, Expr column) {
        Var value = sketch.let(ZERO);
        code.when(and(less(row, n), less(column, n)), () -> code.assign(value, get(matrix, n, n, row, column)));
        set(tile, i32(TILE), i32(TILE), LOCAL_Y, LOCAL_X, value);
    }

    private Expr get(Memory memory, Expr length, Expr index) {
        Var value = sketch.let(ZERO);
        sketch.check(index, length, () -> code.assign(value, sketch.load(memory, index)));
        return value;
    }

    private void set(Memory memory, Expr length, Expr index, Expr value) {
        sketch.check(index, length, () -> sketch.store(memory, index, value));
    }

    private Expr get(Memory memory, Expr height, Expr width, Expr y, Expr x) {
        Var value = sketch.let(ZERO);
        check(height, width, y, x, index -> code.assign(value, sketch.load(memory, index)));
        return value;
    }

    private void set(Memory memory, Expr height, Expr width, Expr y, Expr x, Expr value) {
        check(height, width, y, x, index -> sketch.store(memory, index, value));
    }

    private void check(Expr height, Expr width, Expr y, Expr x, Consumer<Expr> access) {
        sketch.check(y, height, () -> sketch.check(x, width, () -> access.accept(add(multiply(y, width), x))));
    }
}
