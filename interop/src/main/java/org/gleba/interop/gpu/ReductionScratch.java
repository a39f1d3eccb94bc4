package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.template.Reduction;

/**
 * Words that start as 0, and that reductions pass on from launch to launch. Reductions that share them take turns, so
 * concurrent work gets several sets.
 */
final class ReductionScratch {
    private static final long BYTES = (long) Reduction.SCRATCH_WORDS * Integer.BYTES;

    private final DeviceContext context;
    /** The one that was used longest ago comes first. */
    private final List<Buffer> sets = new ArrayList<>();

    ReductionScratch(DeviceContext context) {
        this.context = context;
    }

    Buffer forReducing(Buffer[] operands) {
        context.enter();
        try {
            if (!sets.isEmpty() && !context.reuse.matters()) {
                return sets.getLast();
            }
            Buffer set = context.reuse.forResultOf(operands, this::take);
            sets.add(set);
            return set;
        } finally {
            context.exit();
        }
    }

    private Buffer take() {
        for (int i = sets.size() - 1; i >= 0; i--) {
            if (context.reuse.addsNoWait(sets.get(i).openBlock())) {
                return sets.remove(i);
            }
        }
        return sets.size() < Lanes.MOST ? create() : sets.removeFirst();
    }

    private Buffer create() {
        DriverContext driver = context.driver;
        Block block = new Block(driver.allocate(BYTES, MemoryKind.DEVICE), BYTES, MemoryKind.DEVICE);
        context.reclaimer.track(context, () -> driver.free(block.handle, block.kind));
        clear(block);
        return new Allocation(context, block).view(Scalar.U32, Reduction.SCRATCH_WORDS);
    }

    /** For after a kernel that was stopped half way, which passes on nothing of use. */
    void reset() {
        for (Buffer set : sets) {
            clear(set.openBlock());
        }
    }

    private void clear(Block block) {
        Queue queue = context.timeline.side();
        context.timeline.tick(queue);
        context.timeline.write(queue, block);
        context.driver.fill(queue.handle, block.handle, 0, block.bytes, 0, Integer.BYTES);
    }
}
