package org.gleba.interop.ir.pass;

import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;

/** The range of an operation's result, given those of its operands. */
final class RangeRules {
    private static final Range POSITIVE = new Range(1, Long.MAX_VALUE);

    private RangeRules() {}

    /** {@code type} is the operands'. An operation with one operand is given it twice. */
    static Range apply(Op op, Scalar type, Range a, Range b) {
        if (type == Scalar.U64 && needsOrder(op) && !(a.natural() && b.natural())) {
            return applyUnordered(op, a, b);
        } else if (op.isComparison()) {
            return compare(op, a, b);
        } else if (type == Scalar.BOOL) {
            return logic(op, a, b);
        }
        Range exact = switch (op) {
            case ADD -> a.plus(b);
            case SUB -> a.minus(b);
            case MUL -> a.times(b);
            case NEG -> Range.of(0).minus(a);
            case NOT -> new Range(~a.high(), ~a.low());
            case ABS -> magnitude(a);
            case MIN -> new Range(Math.min(a.low(), b.low()), Math.min(a.high(), b.high()));
            case MAX -> new Range(Math.max(a.low(), b.low()), Math.max(a.high(), b.high()));
            case DIV -> quotient(a, b);
            case REM -> remainder(a, b);
            case AND -> a.isSingle() && b.isSingle() ? Range.of(a.low() & b.low()) : atMostEither(a, b);
            case OR, XOR -> mix(op, a, b);
            case SHL, SHR -> shift(op, type, a, b);
            case POPCOUNT, LEADING_ZEROS -> new Range(0, type.width());
            default -> Range.ALL;
        };
        return exact.wrap(type);
    }

    static Range cast(Scalar type, Range value) {
        return type == Scalar.BOOL ? compare(Op.NE, value, Range.FALSE) : value.wrap(type);
    }

    private static boolean needsOrder(Op op) {
        return switch (op) {
            case LT, LE, ABS, MIN, MAX, DIV, REM, SHR -> true;
            default -> false;
        };
    }

    /** For {@code u64}s of which one may have its top bit set. */
    private static Range applyUnordered(Op op, Range a, Range b) {
        return switch (op) {
            case LT, LE -> Range.EITHER;
            case MIN -> atMostEither(a, b);
            case REM -> b.natural() && b.high() > 0 ? new Range(0, b.high() - 1) : Range.ALL;
            case SHR -> new Range(1, Long.SIZE - 1).contains(b) ? new Range(0, -1L >>> b.low()) : Range.ALL;
            default -> Range.ALL;
        };
    }

    private static Range compare(Op op, Range a, Range b) {
        boolean same = a.isSingle() && b.is(a.low());
        boolean apart = a.meet(b).isEmpty();
        return switch (op) {
            case LT -> truth(a.high() < b.low(), a.low() >= b.high());
            case LE -> truth(a.high() <= b.low(), a.low() > b.high());
            case EQ -> truth(same, apart);
            default -> truth(apart, same);
        };
    }

    private static Range truth(boolean always, boolean never) {
        return always ? Range.TRUE : never ? Range.FALSE : Range.EITHER;
    }

    private static Range logic(Op op, Range a, Range b) {
        return switch (op) {
            case AND -> new Range(a.low() & b.low(), a.high() & b.high());
            case OR -> new Range(a.low() | b.low(), a.high() | b.high());
            case XOR -> compare(Op.NE, a, b);
            default -> Range.TRUE.minus(a);
        };
    }

    private static Range magnitude(Range a) {
        Range negative = a.meet(Range.NEGATIVE);
        return negative.isEmpty() ? a : Range.of(0).minus(negative).join(a.meet(Range.NATURAL));
    }

    /** The IR never divides by 0. */
    private static Range quotient(Range a, Range b) {
        if (b.is(0) || (a.low() == Long.MIN_VALUE && !b.natural())) {
            return Range.ALL;
        }
        return corners(a, b.meet(POSITIVE)).join(corners(a, b.meet(Range.NEGATIVE)));
    }

    private static Range corners(Range a, Range b) {
        if (b.isEmpty()) {
            return Range.EMPTY;
        }
        return Range.of(a.low() / b.low())
                .join(Range.of(a.low() / b.high()))
                .join(Range.of(a.high() / b.low()))
                .join(Range.of(a.high() / b.high()));
    }

    private static Range remainder(Range a, Range b) {
        if (b.is(0)) {
            return Range.ALL;
        } else if (a.isSingle() && b.isSingle()) {
            return Range.of(a.low() % b.low());
        }
        Range size = magnitude(b);
        long most = size.natural() ? size.high() - 1 : Long.MAX_VALUE;
        return a.join(Range.of(0)).meet(new Range(-most, most));
    }

    /** What is no greater than either operand when all are taken as unsigned. */
    private static Range atMostEither(Range a, Range b) {
        return (a.natural() ? new Range(0, a.high()) : Range.ALL)
                .meet(b.natural() ? new Range(0, b.high()) : Range.ALL);
    }

    private static Range mix(Op op, Range a, Range b) {
        if (a.isSingle() && b.isSingle()) {
            return Range.of(op == Op.OR ? a.low() | b.low() : a.low() ^ b.low());
        } else if (!a.natural() || !b.natural()) {
            return Range.ALL;
        }
        return new Range(0, Long.MAX_VALUE >> (Long.numberOfLeadingZeros(a.high() | b.high()) - 1));
    }

    private static Range shift(Op op, Scalar type, Range a, Range b) {
        Range counts = new Range(0, type.width() - 1);
        Range count = counts.contains(b) ? b : counts;
        if (op == Op.SHL) {
            boolean fits = count.high() < Long.SIZE - 1;
            return fits ? a.times(new Range(1L << count.low(), 1L << count.high())) : Range.ALL;
        }
        return new Range(a.low() >> count.low(), a.high() >> count.low())
                .join(new Range(a.low() >> count.high(), a.high() >> count.high()));
    }
}
