package org.gleba.interop.gpu;

import org.jspecify.annotations.Nullable;

/**
 * The work on one block that later work may have to follow. This is the rule of order: two accesses conflict if their
 * bytes overlap and one of them writes.
 *
 * @param <T> who does work: a queue, or a node of a graph
 */
final class History<T> {
    final Touches<T> writes = new Touches<>();
    final Touches<T> reads = new Touches<>();

    /** Visits what an access must follow, but for the work of {@code except}. */
    void visitConflicts(Span span, boolean written, @Nullable T except, Touches.Visitor<T> visitor) {
        writes.visitOverlapping(span, except, visitor);
        if (written) {
            reads.visitOverlapping(span, except, visitor);
        }
    }

    /** The write follows all that it conflicts with, and so stands for what it covers from now on. */
    void addWrite(Span span, T owner, long tick) {
        reads.removeWithin(span, null);
        if (writes.size() > 1 || !writes.renew(span, owner, tick)) {
            writes.removeWithin(span, null);
            writes.add(span, owner, tick);
        }
    }
}
