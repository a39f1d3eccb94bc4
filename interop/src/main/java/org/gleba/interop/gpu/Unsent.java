package org.gleba.interop.gpu;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The host's small writes to a block, gathered until something else uses it. No work on the block is unfinished
 * meanwhile. The context's lock guards it.
 */
final class Unsent {
    static final int CAPACITY = 1 << 18;

    private final DeviceContext context;
    private final List<Run> runs = new ArrayList<>();
    private byte[] data = {};
    private int used;

    /** Neighbouring bytes of the block. In the data, they follow those of the run before. */
    private static final class Run {
        final long offset;
        int length;

        Run(long offset) {
            this.offset = offset;
        }
    }

    Unsent(DeviceContext context) {
        this.context = context;
    }

    boolean hasRoomFor(int bytes) {
        return bytes <= CAPACITY - used;
    }

    void add(long offset, byte[] bytes) {
        if (used + bytes.length > data.length) {
            data = Arrays.copyOf(data, 2 * (used + bytes.length));
        }
        if (runs.isEmpty() || runs.getLast().offset + runs.getLast().length != offset) {
            runs.add(new Run(offset));
        }
        System.arraycopy(bytes, 0, data, used, bytes.length);
        runs.getLast().length += bytes.length;
        used += bytes.length;
    }

    /** This comes in the midst of another operation, so it has a queue of its own, and waits with the lock kept. */
    void send(Block block) {
        Staging.Lane lane = context.staging.lane();
        MemorySegment.copy(data, 0, lane.bytes(), ValueLayout.JAVA_BYTE, 0, used);
        context.timeline.tick(lane.queue());
        long done = 0;
        for (Run run : runs) {
            context.driver.upload(
                    lane.queue().handle, block.handle, run.offset, lane.bytes().asSlice(done, run.length));
            done += run.length;
        }
        context.timeline.finish(lane.queue());
        context.stats.transfers++;
    }
}
