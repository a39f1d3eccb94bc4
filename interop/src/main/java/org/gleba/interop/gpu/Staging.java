package org.gleba.interop.gpu;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The page-locked host memory that every transfer passes through. It is slow to make, so it is kept. */
final class Staging {
    static final long LARGEST = 16L << 20;
    private static final long SMALLEST = 4096;
    /** How many areas of one size may be in flight before a transfer waits for the oldest. */
    private static final int DEPTH = 3;

    private static final int SMALL_DEPTH = 16;

    private final DeviceContext context;
    private final List<Area> all = new ArrayList<>();
    /** The oldest first. */
    private final List<Area> idle = new ArrayList<>();

    private @Nullable Lane lane;

    static final class Area {
        final MemorySegment bytes;
        /** When the device will be done with it. */
        private @Nullable Marker busyUntil;

        private Area(MemorySegment bytes) {
            this.bytes = bytes;
        }
    }

    /** The memory and the queue by which {@link Unsent} writes go. */
    record Lane(MemorySegment bytes, Queue queue) {}

    Staging(DeviceContext context) {
        this.context = context;
    }

    Lane lane() {
        if (lane == null) {
            Area area = new Area(context.driver.allocateStaging(Unsent.CAPACITY));
            all.add(area);
            lane = new Lane(area.bytes, context.timeline.open());
        }
        return lane;
    }

    /** May wait without the context's lock. */
    Area take(long bytes) {
        long size = Math.max(SMALLEST, Long.highestOneBit(bytes - 1) << 1);
        Area oldest = null;
        int count = 0;
        for (Area area : idle) {
            if (area.bytes.byteSize() == size && count++ == 0) {
                oldest = area;
            }
        }
        boolean mayGrow = count < (size == SMALLEST ? SMALL_DEPTH : DEPTH);
        if (oldest == null || (mayGrow && oldest.busyUntil != null && !oldest.busyUntil.poll())) {
            Area fresh = new Area(context.driver.allocateStaging(size));
            all.add(fresh);
            return fresh;
        }
        idle.remove(oldest);
        try {
            awaitDevice(oldest);
        } catch (RuntimeException stopped) {
            give(oldest);
            throw stopped;
        }
        return oldest;
    }

    /** The copy that was just queued uses the area. */
    void queued(Area area, Queue queue) {
        area.busyUntil = context.timeline.mark(queue, false);
    }

    /** May wait without the context's lock. */
    void awaitDevice(Area area) {
        Marker marker = area.busyUntil;
        if (marker != null) {
            // The area stays busy if the wait is interrupted.
            context.await(marker.hold());
            area.busyUntil = null;
            marker.release();
        }
    }

    void give(Area area) {
        idle.add(area);
    }

    void close() {
        for (Area area : all) {
            if (area.busyUntil != null) {
                area.busyUntil.release();
            }
            context.driver.freeStaging(area.bytes);
        }
    }
}
