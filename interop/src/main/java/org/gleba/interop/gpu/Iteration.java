package org.gleba.interop.gpu;

import java.util.Arrays;

/**
 * A walk over several operands of one shape in C order, with as few axes as their strides allow: axes of size 1 are
 * dropped, and neighbours that every operand steps through evenly are merged. There is always at least one axis.
 */
final class Iteration {
    private final long[] extents;
    private final long[][] strides;
    private final int rank;

    private Iteration(long[] extents, long[][] strides, int rank) {
        this.extents = extents;
        this.strides = strides;
        this.rank = rank;
    }

    /** Over all the axes of buffers of one shape. */
    static Iteration over(Buffer... operands) {
        long[][] strides = new long[operands.length][];
        for (int i = 0; i < strides.length; i++) {
            strides[i] = operands[i].strides;
        }
        return over(operands[0].shape, strides);
    }

    /** Over these axes only, in this order. */
    static Iteration over(Buffer[] operands, int[] axes) {
        long[][] strides = new long[operands.length][];
        for (int i = 0; i < strides.length; i++) {
            strides[i] = Shapes.select(operands[i].strides, axes);
        }
        return over(Shapes.select(operands[0].shape, axes), strides);
    }

    private static Iteration over(long[] shape, long[][] operandStrides) {
        int room = Math.max(shape.length, 1);
        long[] extents = new long[room];
        long[][] strides = new long[operandStrides.length][];
        for (int operand = 0; operand < strides.length; operand++) {
            strides[operand] = new long[room];
        }
        int rank = 0;
        for (int axis = 0; axis < shape.length; axis++) {
            if (shape[axis] == 1) {
                continue;
            }
            boolean merges = rank > 0;
            for (int operand = 0; merges && operand < strides.length; operand++) {
                merges = strides[operand][rank - 1] == operandStrides[operand][axis] * shape[axis];
            }
            if (merges) {
                extents[rank - 1] *= shape[axis];
            } else {
                extents[rank++] = shape[axis];
            }
            for (int operand = 0; operand < strides.length; operand++) {
                strides[operand][rank - 1] = operandStrides[operand][axis];
            }
        }
        if (rank == 0) {
            extents[rank++] = 1;
            for (long[] single : strides) {
                single[0] = 1;
            }
        }
        return new Iteration(extents, strides, rank);
    }

    /** This walk's axes and then the other's, with none merged. */
    Iteration followedBy(Iteration inner) {
        long[][] joined = new long[strides.length][];
        for (int operand = 0; operand < joined.length; operand++) {
            joined[operand] = join(strides[operand], inner.strides[operand], inner.rank);
        }
        return new Iteration(join(extents, inner.extents, inner.rank), joined, rank + inner.rank);
    }

    private long[] join(long[] outer, long[] inner, int innerRank) {
        long[] both = Arrays.copyOf(outer, rank + innerRank);
        System.arraycopy(inner, 0, both, rank, innerRank);
        return both;
    }

    int rank() {
        return rank;
    }

    long extent(int axis) {
        return extents[axis];
    }

    long stride(int operand, int axis) {
        return strides[operand][axis];
    }

    /** The size of the last axis. */
    long columns() {
        return extents[rank - 1];
    }

    /** The product of the other axes. */
    long rows() {
        long rows = 1;
        for (int axis = 0; axis < rank - 1; axis++) {
            rows *= extents[axis];
        }
        return rows;
    }
}
