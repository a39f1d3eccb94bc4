package org.gleba.stdlib.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.gleba.interop.ir.Scalar;

/** A scalar's bits, as {@link Scalar} defines them, at any byte offset. Every supported host is little-endian. */
public final class ScalarBytes {
    private ScalarBytes() {}

    public static long get(MemorySegment bytes, long offset, Scalar type) {
        return type.wrap(
                switch (type.size()) {
                    case 1 -> bytes.get(JAVA_BYTE, offset);
                    case 2 -> bytes.get(JAVA_SHORT_UNALIGNED, offset);
                    case 4 -> bytes.get(JAVA_INT_UNALIGNED, offset);
                    default -> bytes.get(JAVA_LONG_UNALIGNED, offset);
                });
    }

    public static void put(MemorySegment bytes, long offset, Scalar type, long bits) {
        switch (type.size()) {
            case 1 -> bytes.set(JAVA_BYTE, offset, (byte) bits);
            case 2 -> bytes.set(JAVA_SHORT_UNALIGNED, offset, (short) bits);
            case 4 -> bytes.set(JAVA_INT_UNALIGNED, offset, (int) bits);
            default -> bytes.set(JAVA_LONG_UNALIGNED, offset, bits);
        }
    }
}
