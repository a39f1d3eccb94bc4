package org.gleba.interop.gpu;

import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.gleba.interop.backend.DriverPeers;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.GlebaError;
import org.jspecify.annotations.Nullable;

/** Direct copies and access between contexts of one driver. */
public final class Peers {
    private final DeviceContext context;
    /** The contexts for which access has been decided, by a script or by a first copy. */
    private final Set<DeviceContext> known = Collections.newSetFromMap(new WeakHashMap<>());
    /** Stands in this context for the copies that others make of its memory, so that its later work waits for them. */
    private @Nullable Queue outgoing;

    Peers(DeviceContext context) {
        this.context = context;
    }

    /** Lets work in {@code context} reach the other's memory by address, or stops that. Gives whether it now can. */
    public static boolean setAccess(DeviceContext context, DeviceContext other, boolean enabled) {
        context.requireOpen();
        other.requireOpen();
        if (context == other || (context.driver.isHostMemory() && other.driver.isHostMemory())) {
            return true;
        }
        if (context.driver.peers() == null || other.driver.peers() == null) {
            return false;
        }
        enterBoth(context, other);
        try {
            if (!enabled) {
                context.timeline.finish();
            }
            context.peers.known.add(other);
            return driverOf(context).setAccess(driverOf(other), enabled);
        } finally {
            other.exit();
            context.exit();
        }
    }

    static boolean canCopy(Buffer target, Buffer source) {
        return source.size() > 0
                && source.memoryKind() == MemoryKind.DEVICE
                && source.context().driver.peers() != null
                && target.context().driver.peers() != null;
    }

    /** Queues the copy on the stream. The target is new, and of the source's shape and dtype. */
    static void copy(Buffer target, Buffer source, Stream stream) {
        if (!copyAsBox(target, source, stream)) {
            try (Buffer dense = Copies.convert(source, source.dtype(), Transfers.streamForGathering(source))) {
                copyAsBox(target, dense, stream);
            }
        }
    }

    private static boolean copyAsBox(Buffer target, Buffer source, Stream stream) {
        DeviceContext from = source.context();
        DeviceContext into = target.context();
        Transfers.raiseFaults(source);
        enterBoth(from, into);
        try {
            Boxes boxes = Boxes.of(target, source);
            if (boxes == null
                    || (!source.isContiguous() && !driverOf(into).suitsCopy(boxes.box(), boxes.into(), boxes.from()))) {
                return false;
            }
            stream.requireUsableIn(into);
            if (into.peers.known.add(from)) {
                // Without it the driver goes by way of the host.
                driverOf(into).setAccess(driverOf(from), true);
            }
            Block read = source.openBlock();
            target.openBlock();
            into.operation(Operation.Kind.PEER_COPY, "peer copy").writes(target).submitUnthrottled(stream, queue -> {
                Queue reading = from.peers.outgoing();
                from.timeline.tick(reading);
                from.timeline.read(reading, read);
                follow(into, queue, from, reading);
                driverOf(into).copy(queue.handle, boxes.box(), boxes.into(), driverOf(from), boxes.from());
                follow(from, reading, into, queue);
            });
            from.stats.transfers++;
            into.stats.transfers++;
        } finally {
            into.exit();
            from.exit();
        }
        into.enter();
        try {
            into.throttle(stream.queue);
        } finally {
            into.exit();
        }
        return true;
    }

    private static void follow(DeviceContext context, Queue queue, DeviceContext leader, Queue leading) {
        Marker marker = leader.timeline.mark(leading, false);
        try {
            context.driver.streamWait(queue.handle, marker.event());
        } finally {
            marker.release();
        }
    }

    private Queue outgoing() {
        if (outgoing == null) {
            outgoing = context.timeline.open();
        }
        return outgoing;
    }

    private static DriverPeers driverOf(DeviceContext context) {
        return Objects.requireNonNull(context.driver.peers());
    }

    /** In one order for all threads. */
    private static void enterBoth(DeviceContext a, DeviceContext b) {
        DeviceContext first = driverOf(a).identity() < driverOf(b).identity() ? a : b;
        first.enter();
        try {
            (first == a ? b : a).enter();
        } catch (GlebaError closed) {
            first.exit();
            throw closed;
        }
    }
}
