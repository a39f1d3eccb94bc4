package org.gleba.language.device;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Tells a host when the objects that own borrowed memory may go. The host numbers them, and lets go of them itself, as
 * only it can do that safely. Two words of native memory spare it a call to find that there is nothing to do.
 */
final class ArrayOwners {
    /** Counts the calls after which Gleba still had an array. */
    private static final long KEPT = 0;
    /** Is not 0 while an owner waits to be let go of. */
    private static final long RELEASED = Long.BYTES;

    /** Never freed, as the host may read it after Gleba has closed. */
    private final MemorySegment signals = Arena.global().allocate(2L * Long.BYTES, Long.BYTES);

    private final Set<Long> kept = new HashSet<>();
    private final Deque<Long> released = new ArrayDeque<>();

    /** What owns the arrays of one call. Its maker has the first hold. */
    final class Owner {
        private final long number;
        private final AtomicInteger holds = new AtomicInteger(1);
        private volatile boolean outlivesCall;

        Owner(long number) {
            this.number = number;
        }

        void hold() {
            holds.incrementAndGet();
        }

        void drop() {
            if (holds.decrementAndGet() == 0 && outlivesCall) {
                noteReleased(number);
            }
        }

        /** Drops its maker's hold. If that was the last, the host hears nothing, and lets go as its call returns. */
        void endCall() {
            if (holds.get() > 1) {
                outlivesCall = true;
                noteKept(number);
            }
            drop();
        }
    }

    long signalsAddress() {
        return signals.address();
    }

    synchronized boolean isKept(long number) {
        return kept.contains(number);
    }

    private synchronized void noteKept(long number) {
        kept.add(number);
        signals.set(ValueLayout.JAVA_LONG, KEPT, signals.get(ValueLayout.JAVA_LONG, KEPT) + 1);
    }

    private synchronized void noteReleased(long number) {
        kept.remove(number);
        released.add(number);
        signals.set(ValueLayout.JAVA_LONG, RELEASED, 1);
    }

    /** An owner that was kept and may now go, or -1. */
    synchronized long nextReleased() {
        Long next = released.poll();
        signals.set(ValueLayout.JAVA_LONG, RELEASED, released.size());
        return next == null ? -1 : next;
    }
}
