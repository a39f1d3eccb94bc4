package org.gleba.interop.ir.testing;

import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.cast;
import static org.gleba.interop.ir.build.Exprs.constant;
import static org.gleba.interop.ir.build.Exprs.i32;
import static org.gleba.interop.ir.build.Exprs.multiply;
import static org.gleba.interop.ir.testing.Sketch.less;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Exprs;

/** A kernel without races, and a launch of it. At the end each thread stores its variables' bits in {@link #output}. */
public final class RandomKernel {
    private static final int PRIVATE_LENGTH = 4;
    private static final Expr LANE = Sketch.flat(Coordinate.LOCAL_ID, Coordinate.BLOCK_SIZE);

    public final Geometry geometry;
    public final Memory output;
    public final Kernel kernel;
    /** All but the pointers' are filled in. */
    public final long[] words;

    private final Random random;
    private final Sketch sketch = new Sketch();
    private final Builder code = sketch.code;
    private final RandomExpressions expressions;
    private final List<Var> variables = new ArrayList<>();
    private final Memory own;
    private final Memory shared;
    /** The same for a whole block. */
    private final Var rounds;

    public RandomKernel(long seed, List<Scalar> types, int statements, boolean barriers) {
        random = new Random(seed * 0x9e3779b97f4a7c15L);
        geometry = new Geometry(upTo(9), upTo(3), upTo(2), upTo(4), upTo(2), upTo(2));
        expressions = new RandomExpressions(random, types);
        output = sketch.buffer(Scalar.I64);
        List<Long> values = new ArrayList<>(List.of(0L, 0L, (long) random.nextInt(4)));
        rounds = sketch.parameter(Scalar.I32);
        for (int i = 0; i < 3; i++) {
            Scalar type = expressions.type();
            expressions.readable.add(sketch.parameter(type));
            values.add(expressions.constant(type).bits());
        }
        own = code.array("own", Memory.Space.PRIVATE, expressions.type(), PRIVATE_LENGTH);
        shared = barriers ? code.array("shared", Memory.Space.SHARED, Scalar.I32, geometry.threadsPerBlock()) : null;
        sketch.count(i32(PRIVATE_LENGTH), i -> sketch.store(own, i, expressions.any((Scalar) own.element(), 1)));
        for (int i = 0; i < 6; i++) {
            variables.add(sketch.let(expressions.any(expressions.type(), 2)));
            expressions.readable.add(variables.getLast());
        }
        if (barriers) {
            sketch.barrier();
        }
        statements(statements, 3, barriers, List.of());
        storeVariables();
        kernel = sketch.kernel();
        words = Arrays.copyOf(values.stream().mapToLong(Long::longValue).toArray(), kernel.wordCount());
    }

    public int outputLength() {
        return (geometry.x() * geometry.y() * geometry.z()) * variables.size();
    }

    private int upTo(int most) {
        return 1 + random.nextInt(most);
    }

    private void storeVariables() {
        Expr wanted = Exprs.TRUE;
        for (int axis = 0; axis < 3; axis++) {
            wanted = Exprs.and(wanted, less(Exprs.position(Coordinate.GLOBAL_ID, axis), i32(geometry.threads(axis))));
        }
        code.when(shared == null ? Exprs.TRUE : wanted, () -> {
            Expr first = multiply(Sketch.flat(Coordinate.GLOBAL_ID, Coordinate.GLOBAL_SIZE), i32(variables.size()));
            for (int i = 0; i < variables.size(); i++) {
                sketch.store(output, add(first, i32(i)), bits(variables.get(i)));
            }
        });
    }

    private static Expr bits(Expr value) {
        if (!value.type().isFloat()) {
            return cast(Scalar.I64, value);
        }
        Expr wide = cast(Scalar.F64, value);
        return Exprs.select(apply(Op.EQ, wide, wide), Exprs.bitcast(Scalar.I64, wide), constant(Scalar.I64, -1));
    }

    /** Where {@code uniform}, all of a block's threads get here together, and they leave by the labels together. */
    private void statements(int count, int depth, boolean uniform, List<Integer> labels) {
        int visible = expressions.readable.size();
        for (int i = 0; i < count; i++) {
            if (depth > 0 && random.nextInt(3) == 0) {
                boolean staysUniform = uniform && random.nextBoolean();
                compound(
                        1 + count / 4 + random.nextInt(3),
                        depth - 1,
                        staysUniform,
                        uniform == staysUniform ? labels : List.of());
            } else {
                simple(uniform, labels);
            }
        }
        expressions.readable.subList(visible, expressions.readable.size()).clear();
    }

    private void simple(boolean uniform, List<Integer> labels) {
        Var target = variables.get(random.nextInt(variables.size()));
        Scalar type = target.type();
        Expr slot = apply(Op.AND, expressions.any(Scalar.I32, 1), i32(PRIVATE_LENGTH - 1));
        switch (random.nextInt(12)) {
            case 0 -> sketch.store(own, slot, expressions.any((Scalar) own.element(), 2));
            case 1 -> code.assign(target, cast(type, sketch.load(own, slot)));
            case 2 -> expressions.readable.add(sketch.let(expressions.any(expressions.type(), 2)));
            case 3 -> {
                if (!labels.isEmpty()) {
                    sketch.leaveIf(condition(uniform), labels.get(random.nextInt(labels.size())));
                }
            }
            case 4 -> {
                if (uniform) {
                    sketch.store(shared, LANE, expressions.any(Scalar.I32, 1));
                    sketch.barrier();
                    Expr neighbour = apply(Op.REM, add(LANE, i32(1)), i32(shared.count()));
                    code.assign(target, cast(type, sketch.load(shared, neighbour)));
                    sketch.barrier();
                }
            }
            case 5, 6 -> sketch.checkThat(expressions.condition(random.nextInt(2)), i32(0), i32(0), () -> {});
            case 7 -> sketch.check(expressions.any(random.nextBoolean() ? Scalar.I32 : Scalar.I64, 2), i32(upTo(20)));
            case 8 -> code.assign(target, expressions.nudged(target));
            default -> code.assign(target, expressions.any(type, upTo(3)));
        }
    }

    private void compound(int count, int depth, boolean uniform, List<Integer> labels) {
        Runnable body = () -> statements(count, depth, uniform, labels);
        switch (random.nextInt(6)) {
            case 0 -> code.when(condition(uniform), body);
            case 1 -> code.branch(condition(uniform), body, body);
            case 2 -> code.block(label -> statements(count, depth, uniform, with(labels, label)));
            case 3 -> {
                Scalar type = random.nextBoolean() ? Scalar.I32 : Scalar.I64;
                Expr from = uniform ? expressions.constant(type) : sketch.let(expressions.any(type, 1));
                Expr span = uniform ? rounds : apply(Op.AND, expressions.any(Scalar.I32, 1), i32(3));
                // A sum that wrapped is the less, and makes for no rounds.
                Expr to = sketch.let(add(from, cast(type, span)));
                code.count("i", from, to, constant(type, upTo(3)), counter -> {
                    expressions.readable.add(counter);
                    body.run();
                    expressions.readable.remove(counter);
                });
            }
            case 4 -> {
                Var both = sketch.let(condition(uniform));
                code.when(random.nextBoolean() ? both : Exprs.not(both), () -> code.assign(both, condition(uniform)));
                code.branch(both, body, body);
            }
            default -> {
                Var fuel = sketch.let(rounds);
                code.block(end -> sketch.repeatWhile(Exprs.and(less(i32(0), fuel), condition(uniform)), () -> {
                    code.assign(fuel, add(fuel, i32(-1)));
                    code.block(next -> statements(count, depth, uniform, with(with(labels, end), next)));
                }));
            }
        }
    }

    private Expr condition(boolean uniform) {
        return uniform
                ? less(apply(Op.XOR, rounds, Exprs.position(Coordinate.BLOCK_ID, 0)), i32(upTo(5)))
                : expressions.condition(random.nextInt(3));
    }

    private static List<Integer> with(List<Integer> labels, int label) {
        List<Integer> more = new ArrayList<>(labels);
        more.add(label);
        return more;
    }
}
