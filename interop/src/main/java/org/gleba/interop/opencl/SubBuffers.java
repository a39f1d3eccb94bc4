package org.gleba.interop.opencl;

import static org.gleba.interop.opencl.OpenClStatus.check;

import java.lang.foreign.Arena;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.loader.Slots;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.gleba.interop.opencl.bindings.OpenClModules;

/** The sub-buffers through which foreign kernels see parts of one context's buffers, kept for the next launch. */
final class SubBuffers {
    private static final int MAX_KEPT = 1024;

    private record Region(long offset, long bytes) {}

    private final Map<Long, Map<Region, Long>> byParent = new HashMap<>();
    private final Slots slots = new Slots(Arena.ofAuto(), 3);
    private int kept;
    private long releases;

    /** How many times some have been released so far. */
    long releases() {
        return releases;
    }

    /** The offset is a multiple of the device's alignment. */
    long of(long parent, long offset, long bytes) {
        Map<Region, Long> regions = byParent.computeIfAbsent(parent, _ -> new HashMap<>());
        Region region = new Region(offset, bytes);
        Long known = regions.get(region);
        if (known != null) {
            return known;
        }
        slots.set(2, bytes);
        long made = OpenClModules.clCreateSubBuffer(
                parent, 0, OpenClModules.CL_BUFFER_CREATE_TYPE_REGION, slots.set(1, offset), slots.address(0));
        check(slots.getInt(0), "pass part of a buffer");
        regions.put(region, made);
        kept++;
        return made;
    }

    /** Lets go of them all if there are too many. Queued work keeps its own, but a kernel's arguments do not. */
    void trim() {
        if (kept > MAX_KEPT) {
            for (long parent : List.copyOf(byParent.keySet())) {
                release(parent);
            }
        }
    }

    /** Comes before the parent is freed. */
    void release(long parent) {
        Map<Region, Long> regions = byParent.remove(parent);
        if (regions != null) {
            for (long subBuffer : regions.values()) {
                OpenCl.clReleaseMemObject(subBuffer);
            }
            kept -= regions.size();
            releases++;
        }
    }
}
