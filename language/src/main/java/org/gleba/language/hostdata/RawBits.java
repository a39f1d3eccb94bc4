package org.gleba.language.hostdata;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;

/** The raw bits (see {@link Scalar}) of numbers in memory. */
public final class RawBits {
    private RawBits() {}

    public static long read(Scalar type, MemorySegment memory, long offset) {
        return type.wrap(
                switch (type.size()) {
                    case Byte.BYTES -> memory.get(JAVA_BYTE, offset);
                    case Short.BYTES -> memory.get(JAVA_SHORT_UNALIGNED, offset);
                    case Integer.BYTES -> memory.get(JAVA_INT_UNALIGNED, offset);
                    default -> memory.get(JAVA_LONG_UNALIGNED, offset);
                });
    }

    public static void write(Scalar type, MemorySegment memory, long offset, long bits) {
        switch (type.size()) {
            case Byte.BYTES -> memory.set(JAVA_BYTE, offset, (byte) bits);
            case Short.BYTES -> memory.set(JAVA_SHORT_UNALIGNED, offset, (short) bits);
            case Integer.BYTES -> memory.set(JAVA_INT_UNALIGNED, offset, (int) bits);
            default -> memory.set(JAVA_LONG_UNALIGNED, offset, bits);
        }
    }

    /** Reverses the bytes of every number in these elements. */
    static void swap(DType type, MemorySegment elements) {
        if (!(type instanceof StructType)) {
            swapAll(type.leaves().getFirst().type(), elements);
            return;
        }
        for (DType.Leaf leaf : type.leaves()) {
            Scalar number = leaf.type();
            for (long at = leaf.offset(); at < elements.byteSize(); at += type.size()) {
                write(number, elements, at, reversed(number, read(number, elements, at)));
            }
        }
    }

    /** The low bytes that the type has, in the opposite order. */
    private static long reversed(Scalar type, long bits) {
        return Long.reverseBytes(bits) >> (Long.SIZE - type.width());
    }

    private static void swapAll(Scalar type, MemorySegment numbers) {
        ValueLayout layout = switch (type.size()) {
            case Byte.BYTES -> JAVA_BYTE;
            case Short.BYTES -> JAVA_SHORT_UNALIGNED;
            case Integer.BYTES -> JAVA_INT_UNALIGNED;
            default -> JAVA_LONG_UNALIGNED;
        };
        if (type.size() > 1) {
            MemorySegment.copy(
                    numbers,
                    layout.withOrder(ByteOrder.BIG_ENDIAN),
                    0,
                    numbers,
                    layout.withOrder(ByteOrder.LITTLE_ENDIAN),
                    0,
                    numbers.byteSize() / type.size());
        }
    }
}
