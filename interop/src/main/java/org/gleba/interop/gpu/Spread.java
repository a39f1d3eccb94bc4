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
    /** A copy or a fill of so many bytes is over sooner than a wait for another lane would be. */
    private static final long BRIEF_BYTES = 1 << 16;

    final Queue outer;
    private final Timeline timeline;
    private final Lanes spare;
    private final Pace pace;
    /** Empty until the first operation, and after a join. The one that was used longest ago comes first. */
    private final List<Lane> lanes = new ArrayList<>();

    private final Touches.Visitor<Queue> considerProducer = this::considerProducer;
    /** The end of the outer stream's earlier work, if that may be unfinished, and what that had waited for. */
    private @Nullable Marker fork;

    private Map<Queue, Long> beforeFork = Map.of();
    private long forkedAt;
    private @Nullable Lane chosen;
    /** Takes the uploads that wait for nothing, in order: side by side they would share the bus, and all come late. */
    private @Nullable Lane feeder;
    /** The tick of the feeder's last upload that is not brief, or 0. */
    private long fedUntil;

    private boolean dependsOnOthers;
    private boolean marksNext;
    /** Whether the access being looked at writes, and whether that which found the chosen lane did. */
    private boolean writing;

    private boolean chosenByWriting;
    private boolean briefNext;
    private long issuedBefore;

    private static final class Lane {
        final Queue queue;
        /** Of the operations in its present chain. */
        final Set<String> names = new HashSet<>();

        /** The ticks of its last operation, and of the last that can take any time. */
        long last;

        long lastSlow;

        Lane(Queue queue) {
            this.queue = queue;
        }

        /** Whether nothing that can take any time has been queued since the tick. */
        boolean endsWith(long tick) {
            return tick == queue.issued || (last == queue.issued && tick >= lastSlow);
        }
    }

    Spread(DeviceContext context, Queue outer) {
        this.outer = outer;
        timeline = context.timeline;
        spare = context.lanes;
        pace = new Pace(timeline, context.waiter);
    }

    Queue choose(Operation operation) {
        if (lanes.isEmpty()) {
            fork();
        }
        if (lanes.size() > 1 && staysOnOneLane(operation)) {
            return lanes.getLast().queue;
        }
        findProducers(operation);
        boolean brief = isBrief(operation);
        boolean feeds = !dependsOnOthers && (brief ? !isFeeding() : isUpload(operation));
        Lane lane = feeds ? feed(brief) : chain(operation.name);
        if (lane != lanes.getLast()) {
            lanes.remove(lane);
            lanes.add(lane);
        }
        briefNext = brief && lane.last == lane.queue.issued;
        issuedBefore = lane.queue.issued;
        return lane.queue;
    }

    private boolean staysOnOneLane(Operation operation) {
        if (pace.wantsMarkers()) {
            lanes.forEach(lane -> pace.mark(lane.queue));
        }
        boolean stayed = pace.isKeepingUp();
        pace.count(operation);
        if (stayed && !pace.isKeepingUp()) {
            timeline.keepPoint(lanes.getLast().queue);
        }
        return pace.isKeepingUp();
    }

    /** The operation for which the queue was chosen has been issued. */
    void issued(Queue queue) {
        if (lanes.isEmpty()) {
            return;
        }
        Lane lane = lanes.getLast();
        lane.last = queue.issued;
        if (!briefNext || queue.waitedAt >= issuedBefore) {
            lane.lastSlow = queue.issued;
        }
        briefNext = false;
        if (marksNext) {
            marksNext = false;
            fedUntil = feeder != null && feeder.queue == queue ? queue.issued : fedUntil;
            timeline.keepPoint(queue);
        }
    }

    private static boolean isBrief(Operation operation) {
        return switch (operation.kind) {
            case COPY, FILL, UPLOAD -> operation.bytes() <= BRIEF_BYTES;
            default -> false;
        };
    }

    private static boolean isUpload(Operation operation) {
        return operation.kind == Operation.Kind.UPLOAD
                || (operation.kind == Operation.Kind.COPY
                        && operation.access(0).block.kind.isPageLocked()
                        && !operation.access(1).block.kind.isPageLocked());
    }

    private boolean isFeeding() {
        return feeder != null && feeder.queue.completed < fedUntil;
    }

    private Lane feed(boolean brief) {
        if (feeder == null) {
            feeder = freeLane();
            fedUntil = 0;
        } else if (!brief && !feeder.queue.isIdle()) {
            timeline.keepPoint(feeder.queue);
        }
        marksNext = !brief;
        return feeder;
    }

    /** Goes on from a producer that is the last on its lane, or else starts a chain. */
    private Lane chain(String name) {
        Lane lane = chosen != null ? chosen : freeLane();
        Queue queue = lane.queue;
        if (lane != chosen || lane == feeder) {
            lane.names.clear();
            queue.unawaitedSteps = 0;
        }
        boolean newStep = lane.names.size() < MOST_NAMES && lane.names.add(name);
        // Where a loop ends and other work begins, a chain is likely to branch.
        if (lane == feeder || (newStep && queue.unawaitedSteps >= MARKED_STEPS)) {
            timeline.keepPoint(queue);
        }
        feeder = lane == feeder ? null : feeder;
        marksNext = queue.unawaitedSteps < MARKED_STEPS;
        queue.unawaitedSteps += marksNext ? 1 : 0;
        return lane;
    }

    private void fork() {
        fork = outer.isIdle() ? null : timeline.keepPoint(outer).hold();
        beforeFork = Map.copyOf(outer.awaited);
        forkedAt = timeline.now();
        lanes.add(new Lane(outer));
        spare.forked(this);
    }

    /**
     * Chooses a lane whose last operation this one must follow anyway. Among several, it prefers one that has used the
     * bytes that it writes, which keeps each buffer's updates on one lane, and then the latest.
     */
    private void findProducers(Operation operation) {
        chosen = null;
        dependsOnOthers = false;
        for (int i = 0; i < operation.count(); i++) {
            Access access = operation.access(i);
            writing = access.written;
            access.block.history.visitConflicts(access.span(), access.written, null, considerProducer);
        }
    }

    private void considerProducer(Queue queue, long tick) {
        boolean fed = feeder != null && feeder.queue == queue;
        if (!fed && queue.completed < tick && !startsAfter(queue, tick)) {
            dependsOnOthers = true;
        }
        if ((fed && isFeeding()) || (queue == outer && tick <= forkedAt)) {
            return;
        }
        boolean better = chosen == null || (writing == chosenByWriting ? chosen.queue.issued < queue.issued : writing);
        for (int i = lanes.size() - 1; better && i >= 0; i--) {
            Lane lane = lanes.get(i);
            if (lane.queue == queue && lane.endsWith(tick)) {
                chosen = lane;
                chosenByWriting = writing;
                return;
            }
        }
    }

    /** One with nothing to do, or a new one, or else the one that was used longest ago. Never the feeder. */
    private Lane freeLane() {
        for (Lane lane : lanes) {
            if (lane != feeder && (lane.queue.issued <= forkedAt || lane.queue.isIdle())) {
                return lane;
            }
        }
        for (Lane lane : lanes) {
            if (lane != feeder && lane.queue.provesIdle()) {
                return lane;
            }
        }
        if (lanes.size() == Lanes.MOST) {
            return lanes.get(lanes.getFirst() == feeder ? 1 : 0);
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
                Queue other = lane.queue;
                timeline.follow(outer, other, other.issued);
                outer.suspects |= other.suspects;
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
        pace.reset();
        chosen = null;
        feeder = null;
        marksNext = false;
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
