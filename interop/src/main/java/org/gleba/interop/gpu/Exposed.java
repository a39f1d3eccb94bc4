package org.gleba.interop.gpu;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * The memory whose address a script has read. A foreign kernel may reach it through a pointer that lies in any value or
 * buffer, so each such launch counts as writing all of it.
 */
public final class Exposed {
    private final Set<Allocation> allocations = Collections.newSetFromMap(new WeakHashMap<>());
    private boolean any;

    Exposed() {}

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

    void addAllTo(Operation launch) {
        if (any) {
            allocations.removeIf(Allocation::isClosed);
            any = !allocations.isEmpty();
            for (Allocation allocation : allocations) {
                launch.mayWrite(allocation);
            }
        }
    }
}
