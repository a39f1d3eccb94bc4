package org.gleba.stdlib.npy;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;

/** Where the scalars of one element lie, in the order of its dtype's leaves. */
record Layout(DType dtype, int size, List<Slot> slots) {
    record Slot(Scalar type, int offset, boolean bigEndian) {}

    /** As a buffer holds it. */
    static Layout of(DType dtype) {
        List<Slot> slots = new ArrayList<>();
        for (DType.Leaf leaf : dtype.leaves()) {
            slots.add(new Slot(leaf.type(), leaf.offset(), false));
        }
        return new Layout(dtype, dtype.size(), slots);
    }

    /** Whether the bytes can be copied as they are. Padding must not reach a file, nor a bool of 2 a buffer. */
    boolean isVerbatim(Layout other) {
        int used = 0;
        for (Slot slot : slots) {
            used += slot.type() == Scalar.BOOL ? 0 : slot.type().size();
        }
        return used == size && size == other.size && slots.equals(other.slots);
    }

    List<Slot> slotsFrom(int offset) {
        List<Slot> moved = new ArrayList<>();
        for (Slot slot : slots) {
            moved.add(new Slot(slot.type(), offset + slot.offset(), slot.bigEndian()));
        }
        return moved;
    }
}
