package org.gleba.interop.cpu;

import java.lang.foreign.MemorySegment;

/** The process's memory as one segment, in which an offset is an address. */
final class AddressSpace {
    static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private AddressSpace() {}
}
