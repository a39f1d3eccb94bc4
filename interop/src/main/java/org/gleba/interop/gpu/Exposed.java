package org.gleba.interop.gpu;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * The memory whose address a script has read. A foreign kernel may reach it through a pointer that lies in any value or
 * buffer, so each such launch counts as writing all of it.
 */
public final class Exposed {
    private final Timeline timeline;
    private final Set<Allocation> allocations = Collections.newSetFromMap(new WeakHashMap<>());
    private boolean any;

    Exposed(Timeline timeline) {
        this.timeline = timeline;
    }

    /** The buffer's address, for a script. */
    public static long address(Buffer buffer) {
        DeviceContext context = buffer.context();
        long address = buffer.address();
        context.enter();
        try {
            context.exposed.allocations.add(buffer.allocation);
            context.exposed.any = true;
            buffer.allocation.exposed = true;
            if (buffer.allocation.block != null) {
                buffer.openBlock().publish();
            }
            return address;
        } finally {
            context.exit();
        }
    }

    /** Orders the operation that was last started on the queue. */
    void touchAll(Queue queue) {
        if (any) {
            allocations.removeIf(Allocation::isClosed);
            any = !allocations.isEmpty();
            for (Allocation allocation : allocations) {
                if (allocation.block != null) {
                    timeline.write(queue, allocation.block);
                }
            }
        }
    }
}
