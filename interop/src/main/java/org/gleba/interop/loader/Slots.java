package org.gleba.interop.loader;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Zeroed 64-bit words of native memory, for what a C function reads or writes through a pointer. A narrower value
 * lies at the start of its word, since every supported processor is little-endian.
 */
public final class Slots {
    // Unlike a segment's accessors, a buffer's need no method handles, so they are quick from the first call.
    private final ByteBuffer bytes;
    private final long address;

    public Slots(Arena arena, int count) {
        MemorySegment memory = arena.allocate((long) count * Long.BYTES, Long.BYTES);
        bytes = memory.asByteBuffer().order(ByteOrder.nativeOrder());
        address = memory.address();
    }

    public long address(int slot) {
        return address + (long) slot * Long.BYTES;
    }

    /** Stores a value, and gives its address. */
    public long set(int slot, long value) {
        bytes.putLong(slot * Long.BYTES, value);
        return address(slot);
    }

    public long get(int slot) {
        return bytes.getLong(slot * Long.BYTES);
    }

    public int getInt(int slot) {
        return bytes.getInt(slot * Long.BYTES);
    }

    /** The C string at an address. */
    public static String text(long address) {
        return MemorySegment.ofAddress(address).reinterpret(Integer.MAX_VALUE).getString(0);
    }
}
