package org.gleba.interop.gpu;

/** Lines a GPU's warps up with the memory of long rows: a store that covers part of a cache line is slower. */
final class WarpRows {
    private static final int WARP = 32;

    /** Below this, too many threads would be idle. */
    private static final int FEWEST_COLUMNS = 512;

    private WarpRows() {}

    static boolean suit(Buffer output) {
        int last = output.rank() - 1;
        return last >= 0
                && output.shape[last] >= FEWEST_COLUMNS
                && output.strides[last] == 1
                && output.context().target().hidesLatency();
    }

    /** How many elements lie between the first row and the aligned place before it. */
    static int lead(Buffer output) {
        return suit(output) ? (int) (output.offset / output.dtype().size() % WARP) : 0;
    }

    /** Rounds up to whole warps. */
    static long whole(long columns) {
        return Math.ceilDiv(columns, WARP) * WARP;
    }
}
