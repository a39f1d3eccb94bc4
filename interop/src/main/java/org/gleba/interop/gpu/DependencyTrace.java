package org.gleba.interop.gpu;

import org.jspecify.annotations.Nullable;

/** Draws which of a thread's operations need which. It shows the script's data flow, the same on every device. */
final class DependencyTrace implements Observer {
    private static final int MOST_NODES = 10_000;
    private static final int MOST_EDGES = 100_000;

    private final Dependencies<Integer> dependencies = new Dependencies<>(DependencyTrace::memoryOf);
    private final Dot dot = new Dot("concurrent");
    private int nodes;
    private int edges;
    private boolean full;

    /** The pool's blocks and the runtime's own memory pass between buffers that have nothing to do with each other. */
    private static @Nullable Object memoryOf(Access access) {
        Allocation allocation = access.allocation();
        if (allocation == null) {
            return access.block;
        }
        return allocation.isRuntimes() ? null : allocation.isPooled() ? allocation : access.block;
    }

    @Override
    public synchronized void ended(Operation operation) {
        if (full) {
            return;
        }
        full = nodes == MOST_NODES || edges >= MOST_EDGES;
        if (full) {
            dot.node(nodes, "later work is left out");
            return;
        }
        dot.node(nodes, operation.name);
        for (int earlier : dependencies.add(nodes, operation)) {
            dot.edge(earlier, nodes);
            edges++;
        }
        nodes++;
    }

    synchronized String text() {
        return dot.text();
    }
}
