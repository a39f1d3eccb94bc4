package org.gleba.interop.opencl;

import java.lang.foreign.Arena;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import org.gleba.interop.loader.Libc;
import org.gleba.interop.loader.Slots;

/**
 * Gives large stacks to the threads that a driver starts while this is open. PoCL keeps the private arrays of a whole
 * block on one stack, cannot tell their size, and dies when they do not fit. Only the pages that are used take memory.
 */
final class ThreadStacks implements AutoCloseable {
    private static final long MAX_EACH = 512L << 20;
    /** Of address space, for one thread a processor. */
    private static final long MAX_TOTAL = 4L << 30;
    /** Room for a {@code pthread_attr_t}. */
    private static final int ATTRIBUTE_SLOTS = 16;

    private final SymbolLookup libc = Linker.nativeLinker().defaultLookup();
    private final Slots slots = new Slots(Arena.ofAuto(), 1 + ATTRIBUTE_SLOTS);
    private final long attributes = slots.address(1);
    private final boolean available;

    ThreadStacks() {
        available = call("pthread_getattr_default_np", 0) && call("pthread_attr_getstacksize", slots.address(0));
        if (available) {
            long share = Long.highestOneBit(MAX_TOTAL / Runtime.getRuntime().availableProcessors());
            setDefault(Math.max(slots.get(0), Math.min(MAX_EACH, share)));
        }
    }

    @Override
    public void close() {
        if (available) {
            setDefault(slots.get(0));
            call("pthread_attr_destroy", 0);
        }
    }

    private void setDefault(long bytes) {
        if (call("pthread_attr_setstacksize", bytes)) {
            call("pthread_setattr_default_np", 0);
        }
    }

    /** False if it fails, or this C library lacks it. */
    private boolean call(String name, long argument) {
        MemorySegment function = libc.find(name).orElse(null);
        return function != null && Libc.call(function, attributes, argument, 0) == 0;
    }
}
