package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the edges of a graph of operations that are given in the script's order.
 *
 * @param <N> the caller's nodes
 */
final class Dependencies<N> {
    /** A write that finds more reads or writes than this on a block follows some that it need not, and replaces them. */
    private static final int MOST_TOUCHES = 1024;

    private final Function<Access, @Nullable Object> memoryOf;
    private final Map<Object, History<Node<N>>> histories = new WeakHashMap<>();

    private static final class Node<N> {
        final N value;
        final Set<Node<N>> earlier = new LinkedHashSet<>();

        Node(N value) {
            this.value = value;
        }
    }

    Dependencies() {
        this(access -> access.block);
    }

    /** {@code memoryOf} tells which accesses are to the same memory, and gives null for one that does not count. */
    Dependencies(Function<Access, @Nullable Object> memoryOf) {
        this.memoryOf = memoryOf;
    }

    /** Gives the earlier nodes that this one must follow, less those that another of them follows directly. */
    Set<N> add(N value, Operation operation) {
        List<Access> accesses = new ArrayList<>();
        for (int i = 0; i < operation.count(); i++) {
            accesses.add(operation.access(i));
        }
        return add(value, accesses);
    }

    Set<N> add(N value, List<Access> accesses) {
        Node<N> node = new Node<>(value);
        for (Access access : accesses) {
            History<Node<N>> history = historyOf(access);
            if (history != null) {
                history.visitConflicts(access.span(), access.written, null, (other, _) -> node.earlier.add(other));
            }
        }
        for (Access access : accesses) {
            History<Node<N>> history = historyOf(access);
            if (history != null && access.written) {
                history.addWrite(access.span(), node, 0);
                absorbExcess(history.writes, node);
                absorbExcess(history.reads, node);
            } else if (history != null) {
                history.reads.add(access.span(), node, 0);
            }
        }
        node.earlier.remove(node);
        return nearest(node.earlier);
    }

    private @Nullable History<Node<N>> historyOf(Access access) {
        Object memory = access.span().isEmpty() ? null : memoryOf.apply(access);
        return memory == null ? null : histories.computeIfAbsent(memory, _ -> new History<>());
    }

    private void absorbExcess(Touches<Node<N>> touches, Node<N> node) {
        if (touches.size() > MOST_TOUCHES) {
            Span all = touches.span(0);
            for (int last = touches.size() - 1; last >= 0; last--) {
                all = all.hull(touches.span(last));
                node.earlier.add(touches.owner(last));
                touches.remove(last);
            }
            touches.add(all, node, 0);
        }
    }

    private Set<N> nearest(Set<Node<N>> candidates) {
        Set<Node<N>> implied = new HashSet<>();
        for (Node<N> candidate : candidates) {
            boolean fewer = candidate.earlier.size() < candidates.size();
            for (Node<N> other : fewer ? candidate.earlier : candidates) {
                if (fewer || candidate.earlier.contains(other)) {
                    implied.add(other);
                }
            }
        }
        Set<N> values = new LinkedHashSet<>();
        for (Node<N> candidate : candidates) {
            if (!implied.contains(candidate)) {
                values.add(candidate.value);
            }
        }
        return values;
    }
}
