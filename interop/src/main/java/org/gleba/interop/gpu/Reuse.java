package org.gleba.interop.gpu;

import java.util.Deque;
import java.util.Iterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Picks among idle blocks while work is being spread, or recorded for a driver's graph.
 * A block's next user must follow its last, which would tie two
 * independent chains together, unless the work that the block is for follows that last user anyway.
 */
final class Reuse {
    private static final Buffer[] UNKNOWN = {};

    private final DeviceContext context;
    private final Lanes lanes;
    private Buffer[] inputs = UNKNOWN;

    Reuse(DeviceContext context, Lanes lanes) {
        this.context = context;
        this.lanes = lanes;
    }

    boolean matters() {
        return lanes.inUse() || recordedBranches() != null;
    }

    boolean knowsInputs() {
        return inputs.length > 0;
    }

    private @Nullable Branches recordedBranches() {
        Tape tape = context.tape();
        return tape == null ? null : tape.branches;
    }

    /** Takes memory for the result of work that reads these buffers. The caller holds the context's lock. */
    <T> T forResultOf(Buffer[] operands, Supplier<T> taking) {
        inputs = operands;
        try {
            return taking.get();
        } finally {
            inputs = UNKNOWN;
        }
    }

    /** Takes a block from a shelf that has the oldest first. Null if a new one is better, and may be had. */
    @Nullable
    Block take(Deque<Block> shelf, boolean mayGrow) {
        Iterator<Block> latestFirst = shelf.descendingIterator();
        for (int seen = 0; seen < Lanes.MOST && latestFirst.hasNext(); seen++) {
            Block block = latestFirst.next();
            if (addsNoWait(block)) {
                latestFirst.remove();
                return block;
            }
        }
        return mayGrow && shelf.size() < Lanes.MOST ? null : shelf.pollFirst();
    }

    boolean addsNoWait(Block block) {
        Branches recorded = recordedBranches();
        if (recorded != null) {
            return recorded.addsNoWait(block, inputs);
        }
        return areFollowed(block.history.writes) && areFollowed(block.history.reads);
    }

    private boolean areFollowed(Touches<Queue> touches) {
        for (int i = 0; i < touches.size(); i++) {
            Queue queue = touches.owner(i);
            long tick = touches.tick(i);
            if (queue.completed < tick && !lanes.startAfter(queue, tick) && !precedesAnInput(queue, tick)) {
                return false;
            }
        }
        return true;
    }

    private boolean precedesAnInput(Queue queue, long tick) {
        for (Buffer input : inputs) {
            Block block = input.allocation.block;
            for (int i = 0; block != null && i < block.history.writes.size(); i++) {
                Touches<Queue> writes = block.history.writes;
                if (writes.owner(i) == queue
                        && writes.tick(i) >= tick
                        && writes.span(i).overlaps(input.span())) {
                    return true;
                }
            }
        }
        return false;
    }
}
