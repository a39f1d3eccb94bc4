package org.gleba.language.device;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.values.Bits;

/** Reads and writes host values as the elements of one dtype in memory. It serves one thread. */
final class ElementCodec {
    private final DType type;
    private final List<DType.Leaf> leaves;
    private final long[] bits;

    ElementCodec(DType type) {
        this.type = type;
        leaves = type.leaves();
        bits = new long[leaves.size()];
    }

    Object read(MemorySegment memory, long index) {
        for (int i = 0; i < bits.length; i++) {
            DType.Leaf leaf = leaves.get(i);
            bits[i] = readBits(leaf.type(), memory, index * type.size() + leaf.offset());
        }
        return type instanceof Scalar scalar ? Bits.decode(scalar, bits[0]) : Bits.decode(type, bits, 0);
    }

    void write(MemorySegment memory, long index, Object value) {
        Bits.encode(type, value, bits, 0);
        for (int i = 0; i < bits.length; i++) {
            DType.Leaf leaf = leaves.get(i);
            long offset = index * type.size() + leaf.offset();
            switch (leaf.type().size()) {
                case Byte.BYTES -> memory.set(JAVA_BYTE, offset, (byte) bits[i]);
                case Short.BYTES -> memory.set(JAVA_SHORT_UNALIGNED, offset, (short) bits[i]);
                case Integer.BYTES -> memory.set(JAVA_INT_UNALIGNED, offset, (int) bits[i]);
                default -> memory.set(JAVA_LONG_UNALIGNED, offset, bits[i]);
            }
        }
    }

    static long readBits(Scalar type, MemorySegment memory, long offset) {
        return type.wrap(
                switch (type.size()) {
                    case Byte.BYTES -> memory.get(JAVA_BYTE, offset);
                    case Short.BYTES -> memory.get(JAVA_SHORT_UNALIGNED, offset);
                    case Integer.BYTES -> memory.get(JAVA_INT_UNALIGNED, offset);
                    default -> memory.get(JAVA_LONG_UNALIGNED, offset);
                });
    }
}
