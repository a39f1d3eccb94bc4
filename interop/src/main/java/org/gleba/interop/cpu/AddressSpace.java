package org.gleba.interop.cpu;

import java.lang.foreign.MemorySegment;

/** The process's memory as one segment, in which an offset is an address. */
final class AddressSpace {
    static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    /** No address has other bits. */
    static final long MASK = (1L << 60) - 1;

    static final long BIAS = 1L << 61;
    /**
     * The same for generated code, where an offset is a masked address plus {@link #BIAS}. No 32-bit index can move that
     * out of the segment, which the JIT sees, so it drops the segment's own checks.
     */
    static final MemorySegment BIASED = MemorySegment.ofAddress(-BIAS).reinterpret(Long.MAX_VALUE);

    private AddressSpace() {}
}
