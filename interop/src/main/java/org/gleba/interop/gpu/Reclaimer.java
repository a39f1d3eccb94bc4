package org.gleba.interop.gpu;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Releases each resource once: when it is closed, when its context is, or after its owner has been collected. The
 * collector only queues; the release runs on a script's thread, under the context's lock.
 */
final class Reclaimer {
    private static final int RELEASED = -1;

    /** What is no longer shared with other libraries is found at the same times as what the collector does. */
    volatile @Nullable Exchange exchange;

    private final ReferenceQueue<Object> unreachable = new ReferenceQueue<>();
    /** In no order. Each ticket knows its place, which spares every buffer a hash. */
    private final List<Ticket> live = new ArrayList<>();

    final class Ticket extends PhantomReference<Object> {
        private final Runnable action;
        private int place = live.size();

        private Ticket(Object owner, Runnable action) {
            super(owner, unreachable);
            this.action = action;
        }

        void release() {
            if (place != RELEASED) {
                Ticket last = live.removeLast();
                if (last != this) {
                    last.place = place;
                    live.set(place, last);
                }
                place = RELEASED;
                action.run();
            }
        }
    }

    /** {@code action} must not refer to {@code owner}. */
    Ticket track(Object owner, Runnable action) {
        Ticket ticket = new Ticket(owner, action);
        live.add(ticket);
        return ticket;
    }

    void drain() {
        if (exchange != null) {
            exchange.poll();
        }
        for (Reference<?> next = unreachable.poll(); next != null; next = unreachable.poll()) {
            ((Ticket) next).release();
        }
    }

    void pollExchange() {
        if (exchange != null) {
            exchange.pollAll();
        }
    }

    /** Forces a collection. The queue fills only some time after one, so this looks at the tickets themselves. */
    void collect() {
        pollExchange();
        if (live.isEmpty()) {
            return;
        }
        System.gc();
        for (Ticket ticket : List.copyOf(live)) {
            if (ticket.refersTo(null)) {
                ticket.release();
            }
        }
    }

    void releaseAll() {
        for (Ticket ticket : List.copyOf(live)) {
            ticket.release();
        }
        if (exchange != null) {
            exchange.borrowed.finishAll();
        }
    }
}
