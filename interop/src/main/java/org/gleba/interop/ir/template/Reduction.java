package org.gleba.interop.ir.template;

import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Target;

/**
 * What a {@link ReduceTemplate}'s code depends on. The layout's leading axes are kept, and the rest are reduced.
 *
 * <p>The launch's buffers are the layout's operands, then the result, then the scratch. Its values are the layout's,
 * the function's, and then those of {@link Setting}.
 *
 * @param alongReduced whether neighbouring threads share a result, rather than take neighbouring results
 */
public record Reduction(
        Reducer reducer,
        ElementFunction function,
        Scalar element,
        Scalar result,
        Layout layout,
        int keptRank,
        boolean alongReduced) {
    /** The threads of a block on a GPU. */
    public static final int BLOCK = 256;
    /** The most partial results, over all splits, that the scratch has room for. */
    public static final int MOST_PARTIALS = 1 << 16;
    /** The scratch is {@code u32} words: a ticket for each possible partial, which starts and ends as 0; then these. */
    static final int WORDS_PER_PARTIAL = 4;

    public static final int SCRATCH_WORDS = MOST_PARTIALS * (1 + WORDS_PER_PARTIAL);

    public enum Setting {
        /** The number of results. */
        RESULTS,
        /** The elements in each result. */
        COUNT,
        /** How many blocks, along axis z, share each result. */
        SPLITS,
        /** The blocks along axis x, after which axis y goes on. */
        ROW_OF_BLOCKS
    }

    /** How many groups of lanes a thread loads before it uses any. */
    public int unrolling(Target target) {
        if (target.hidesLatency()) {
            return Math.clamp(16 / layout.lanes(), 1, 4);
        }
        return target.cpuLike() ? 8 : 1;
    }
}
