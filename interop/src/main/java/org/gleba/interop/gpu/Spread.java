package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a queue, or lane, for each operation of a concurrent block in one context. The choice only decides what
 * overlaps: the {@link Timeline} orders the work wherever it goes. The first lane is the outer stream's own queue.
 */
final class Spread {
    /**
     * A marker after an operation lets another lane wait for just that one. A chain that nobody has waited for in so
     * many steps goes on without them.
     */
    private static final int MARKED_STEPS = 8;

    private static final int MOST_NAMES = 64;

    final Queue outer;
    private final Timeline timeline;
    private final Lanes spare;
    /** Empty until the first operation, and after a join. The one that was used longest ago comes first. */
    private final List<Lane> lanes = new ArrayList<>();

    private final Touches.Visitor<Queue> considerProducer = this::considerProducer;
    /** The end of the outer stream's earlier work, if that may be unfinished, and what that had waited for. */
    private @Nullable Marker fork;

    private Map<Queue, Long> beforeFork = Map.of();
    private long forkedAt;
    private @Nullable Lane chosen;
    /** The block that the last operation uploaded to, if it did. */
    private @Nullable Block uploading;

    private static final class Lane {
        final Queue queue;
        /** Of the operations in its present chain. */
        final Set<String> names = new HashSet<>();

        Lane(Queue queue) {
            this.queue = queue;
        }
    }

    Spread(DeviceContext context, Queue outer) {
        this.outer = outer;
        timeline = context.timeline;
        spare = context.lanes;
    }

    Queue choose(Operation operation) {
        if (lanes.isEmpty()) {
            fork();
        }
        Lane lane = laneOfProducer(operation);
        Block target = operation.kind == Operation.Kind.UPLOAD ? operation.access(0).block : null;
        if (lane == null) {
            // The pieces of one transfer take turns on the bus anyway.
            lane = target != null && target == uploading ? lanes.getLast() : freeLane();
            lane.names.clear();
            lane.queue.unawaitedSteps = 0;
        }
        uploading = target;
        // Where a loop ends and other work begins, a chain is likely to branch.
        if (lane.names.size() < MOST_NAMES
                && lane.names.add(operation.name)
                && lane.queue.unawaitedSteps >= MARKED_STEPS) {
            timeline.keepPoint(lane.queue);
        }
        if (lane != lanes.getLast()) {
            lanes.remove(lane);
            lanes.add(lane);
        }
        return lane.queue;
    }

    /** The operation for which the queue was chosen has been issued. */
    void issued(Queue queue) {
        if (queue.unawaitedSteps < MARKED_STEPS && !lanes.isEmpty()) {
            queue.unawaitedSteps++;
            timeline.keepPoint(queue);
        }
    }

    private void fork() {
        fork = outer.isIdle() ? null : timeline.keepPoint(outer).hold();
        beforeFork = Map.copyOf(outer.awaited);
        forkedAt = timeline.now();
        lanes.add(new Lane(outer));
        spare.forked(this);
    }

    /** The lane whose last operation this one must follow anyway; the latest, if there are several. */
    private @Nullable Lane laneOfProducer(Operation operation) {
        chosen = null;
        for (int i = 0; i < operation.count(); i++) {
            Access access = operation.access(i);
            access.block.history.visitConflicts(access.span(), access.written, null, considerProducer);
        }
        return chosen;
    }

    private void considerProducer(Queue queue, long tick) {
        if (tick == queue.issued && (chosen == null || chosen.queue.issued < tick)) {
            for (int i = lanes.size() - 1; i >= 0; i--) {
                if (lanes.get(i).queue == queue) {
                    chosen = lanes.get(i);
                    return;
                }
            }
        }
    }

    /** One with nothing to do, or a new one, or else the one that was used longest ago. */
    private Lane freeLane() {
        for (Lane lane : lanes) {
            if (lane.queue.issued <= forkedAt || lane.queue.isIdle()) {
                return lane;
            }
        }
        for (Lane lane : lanes) {
            if (lane.queue.provesIdle()) {
                return lane;
            }
        }
        if (lanes.size() == Lanes.MOST) {
            return lanes.getFirst();
        }
        Lane lane = new Lane(spare.take(outer));
        lanes.add(lane);
        if (fork != null) {
            timeline.follow(lane.queue, fork);
            beforeFork.forEach(lane.queue::noteAwaited);
        }
        return lane;
    }

    /** Makes the outer stream wait for all the lanes, and gives them back. More work may come afterwards. */
    void join() {
        if (lanes.isEmpty()) {
            return;
        }
        try {
            for (Lane lane : lanes) {
                timeline.follow(outer, lane.queue, lane.queue.issued);
                outer.suspects |= lane.queue.suspects;
            }
            if (lanes.size() > 1) {
                timeline.tick(outer);
            }
        } finally {
            release();
        }
    }

    private void release() {
        for (Lane lane : lanes) {
            lane.queue.dropPoints();
            if (lane.queue != outer) {
                spare.give(lane.queue);
            }
        }
        lanes.clear();
        chosen = null;
        uploading = null;
        spare.joined(this);
        if (fork != null) {
            fork.release();
            fork = null;
        }
    }

    /** Whether all of its lanes are behind the queue's work up to the tick. */
    boolean startsAfter(Queue queue, long tick) {
        return queue == outer ? tick <= forkedAt : beforeFork.getOrDefault(queue, 0L) >= tick;
    }
}
