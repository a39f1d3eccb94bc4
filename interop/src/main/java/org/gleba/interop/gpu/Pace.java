package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds out whether a device finishes a concurrent block's work as fast as the host issues it. Then there is nothing to
 * overlap, and the events between lanes would only slow the host. It judges each round of operations, by markers that
 * it sets a little before the round's end.
 */
final class Pace {
    private static final int ROUND = 64;
    /** The operations that cover the time that even an idle device takes to answer. */
    private static final int LAG = 8;

    private static final int MOST_ROUNDS_OF_DOUBT = 64;
    private static final long SMALL_BYTES = 1 << 20;

    private final Timeline timeline;
    private final Waiter waiter;
    private final List<Marker> markers = new ArrayList<>();
    /** Of the operations that the device has kept up with, or else of those in this round. */
    private final Set<String> names = new HashSet<>();

    private int step;
    private long waitsBefore;
    private boolean keepingUp;
    private boolean proven;
    /** A device may keep up only while it overlaps work, so each such error makes the next trial come later. */
    private int patience = 1;

    private int roundsOfDoubt;

    Pace(Timeline timeline, Waiter waiter) {
        this.timeline = timeline;
        this.waiter = waiter;
    }

    boolean isKeepingUp() {
        return keepingUp;
    }

    /** Whether {@link #mark} is due for each lane, before the next operation. */
    boolean wantsMarkers() {
        return step == ROUND - LAG && roundsOfDoubt == 0;
    }

    void mark(Queue queue) {
        if (!queue.isIdle()) {
            markers.add(timeline.keepPoint(queue).hold());
        }
    }

    /** Work of a new kind, or on many bytes, may be slow. */
    void count(Operation operation) {
        if (operation.bytes() > SMALL_BYTES || (keepingUp && !names.contains(operation.name))) {
            reset();
            return;
        }
        if (step == 0) {
            waitsBefore = waiter.waits();
        }
        if (!keepingUp) {
            names.add(operation.name);
        }
        if (++step == ROUND) {
            judge();
        }
    }

    private void judge() {
        // A device that the host has waited for did not keep up, though it has finished.
        boolean keptUp = !markers.isEmpty()
                && waiter.waits() == waitsBefore
                && markers.stream().allMatch(Marker::poll);
        if (keptUp) {
            proven = keepingUp;
            keepingUp = true;
            restart();
            return;
        }
        if (keepingUp) {
            patience = proven ? 1 : Math.min(2 * patience, MOST_ROUNDS_OF_DOUBT);
            roundsOfDoubt = patience;
        }
        roundsOfDoubt = Math.max(roundsOfDoubt - 1, 0);
        reset();
    }

    void reset() {
        keepingUp = false;
        names.clear();
        restart();
    }

    private void restart() {
        step = 0;
        markers.forEach(Marker::release);
        markers.clear();
    }
}
