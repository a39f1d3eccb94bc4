package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.gl.base.GlDriver;

/** A context's queues for concurrent blocks, which are slow to make and so are kept, and the blocks that have some. */
final class Lanes {
    /** For one block. Drivers share fewer hardware queues among streams, so more would gain nothing. */
    static final int MOST = 16;

    private final Timeline timeline;
    private final boolean sideBySide;
    private final List<Queue> spare = new ArrayList<>();
    private final List<Spread> forked = new ArrayList<>();

    Lanes(DriverContext driver, Timeline timeline) {
        this.timeline = timeline;
        sideBySide = !driver.isHostMemory() && !(driver instanceof GlDriver);
    }

    boolean runSideBySide() {
        return sideBySide;
    }

    /** A queue whose earlier work is, if possible, no more than {@code outer} has waited for. */
    Queue take(Queue outer) {
        for (int i = 0; i < spare.size(); i++) {
            Queue queue = spare.get(i);
            if (outer.isBehind(queue, queue.issued)) {
                return spare.remove(i);
            }
        }
        return spare.size() < MOST ? timeline.open() : spare.removeFirst();
    }

    void give(Queue queue) {
        queue.suspects = 0;
        spare.add(queue);
    }

    void forked(Spread spread) {
        forked.add(spread);
    }

    void joined(Spread spread) {
        forked.remove(spread);
    }

    /** Whether any block has work on lanes just now. */
    boolean inUse() {
        return !forked.isEmpty();
    }

    /** Makes the queue wait for the work that was spread in its name, as its events must. */
    void gather(Queue outer) {
        for (int i = forked.size() - 1; i >= 0; i--) {
            if (forked.get(i).outer == outer) {
                forked.get(i).join();
            }
        }
    }

    /** Whether the latest block's work comes after the queue's up to the tick, whatever its lane. */
    boolean startAfter(Queue queue, long tick) {
        return inUse() && forked.getLast().startsAfter(queue, tick);
    }
}
