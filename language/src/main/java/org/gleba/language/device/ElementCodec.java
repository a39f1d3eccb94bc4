package org.gleba.language.device;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.language.hostdata.RawBits;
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
            bits[i] = RawBits.read(leaf.type(), memory, index * type.size() + leaf.offset());
        }
        return type instanceof Scalar scalar ? Bits.decode(scalar, bits[0]) : Bits.decode(type, bits, 0);
    }

    void write(MemorySegment memory, long index, Object value) {
        Bits.encode(type, value, bits, 0);
        for (int i = 0; i < bits.length; i++) {
            DType.Leaf leaf = leaves.get(i);
            RawBits.write(leaf.type(), memory, index * type.size() + leaf.offset(), bits[i]);
        }
    }
}
