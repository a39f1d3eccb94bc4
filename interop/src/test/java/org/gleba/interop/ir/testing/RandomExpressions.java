package org.gleba.interop.ir.testing;

import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.cast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.Exprs;

/** Makes expressions whose value is the same on every device, but for which NaN a NaN is. */
final class RandomExpressions {
    private static final List<Op> COMPARISONS = List.of(Op.LT, Op.LT, Op.LE, Op.LE, Op.EQ, Op.NE);
    private static final List<Op> EXACT_ON_FLOATS =
            List.of(Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.NEG, Op.ABS, Op.MIN, Op.MAX, Op.SQRT, Op.FLOOR, Op.FMA);

    final List<Var> readable = new ArrayList<>();
    private final Random random;
    private final List<Scalar> types;

    RandomExpressions(Random random, List<Scalar> types) {
        this.random = random;
        this.types = types;
    }

    Scalar type() {
        return pick(types);
    }

    Expr.Const constant(Scalar type) {
        long[] edges = ReferenceOps.edges(type);
        return random.nextInt(4) == 0
                ? new Expr.Const(type, edges[random.nextInt(edges.length)])
                : Exprs.constant(type, random.nextInt(12) - 3);
    }

    Expr nudged(Var variable) {
        Scalar type = variable.type();
        return Op.ADD.accepts(type) ? apply(Op.ADD, variable, constant(type)) : any(type, 1);
    }

    Expr condition(int depth) {
        if (depth > 0 && random.nextBoolean()) {
            Op op = pick(List.of(Op.AND, Op.AND, Op.OR, Op.OR, Op.XOR, Op.EQ, Op.NE, Op.NOT));
            return op == Op.NOT
                    ? apply(op, condition(depth - 1))
                    : apply(op, condition(depth - 1), condition(depth - 1));
        }
        Scalar type = type();
        if (!Op.LT.accepts(type)) {
            return any(Scalar.BOOL, 0);
        }
        Expr first = any(type, random.nextInt(depth + 2));
        Expr second = random.nextBoolean() ? constant(type) : any(type, 0);
        return random.nextBoolean() ? apply(pick(COMPARISONS), first, second) : apply(pick(COMPARISONS), second, first);
    }

    Expr any(Scalar type, int depth) {
        if (depth == 0) {
            return leaf(type);
        } else if (type == Scalar.BOOL) {
            return condition(depth - 1);
        }
        int choice = random.nextInt(10);
        if (choice == 0 || type.isHalf()) {
            return cast(type, any(type(), depth - 1));
        } else if (choice == 1) {
            return Exprs.select(condition(0), any(type, depth - 1), any(type, depth - 1));
        }
        Op op = type.isFloat() ? pick(EXACT_ON_FLOATS) : integerOp(type);
        Expr[] operands = new Expr[op.arity()];
        Arrays.setAll(operands, _ -> any(type, random.nextInt(depth)));
        if (type.isInteger() && (op == Op.DIV || op == Op.REM)) {
            Expr unsafe = apply(
                    Op.LE,
                    cast(type.unsigned(), Exprs.add(operands[1], Exprs.constant(type, 1))),
                    Exprs.constant(type.unsigned(), 1));
            operands[1] = Exprs.select(unsafe, Exprs.constant(type, 3), operands[1]);
            if (random.nextBoolean()) {
                return op == Op.DIV
                        ? Sketch.floorDiv(operands[0], operands[1])
                        : Sketch.floorMod(operands[0], operands[1]);
            }
        }
        return apply(op, operands);
    }

    private Op integerOp(Scalar type) {
        Op op = pick(random.nextInt(3) == 0 ? List.of(Op.ADD, Op.SUB, Op.MUL) : List.of(Op.values()));
        return op.accepts(type) && !op.isComparison() ? op : integerOp(type);
    }

    private Expr leaf(Scalar type) {
        return switch (random.nextInt(6)) {
            case 0 -> constant(type);
            case 1 -> cast(type, Sketch.X);
            case 2 -> cast(type, Exprs.position(pick(List.of(Coordinate.values())), random.nextInt(3)));
            default -> cast(type, pick(readable));
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
