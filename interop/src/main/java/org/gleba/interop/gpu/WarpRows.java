package org.gleba.interop.gpu;

import org.gleba.interop.ir.DType;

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

    /** For a temporary whose rows start where the output's do within a warp, so that both store whole lines. */
    static Placement padded(Buffer output) {
        Placement padded = output.placement.padded;
        if (padded == null) {
            int lead = lead(output);
            long[] room = output.shape.clone();
            room[room.length - 1] = whole(lead + room[room.length - 1]);
            DType dtype = output.dtype();
            padded = new Placement(
                    dtype, output.shape, Placement.plain(dtype, room).strides, (long) lead * dtype.size());
            output.placement.padded = padded;
        }
        return padded;
    }

    /** Rounds up to whole warps. */
    static long whole(long columns) {
        return Math.ceilDiv(columns, WARP) * WARP;
    }
}
