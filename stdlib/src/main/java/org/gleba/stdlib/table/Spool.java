package org.gleba.stdlib.table;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import org.gleba.interop.ir.Scalar;
import org.gleba.stdlib.io.ScalarBytes;

/** A queue of scalars, packed in blocks so that it can grow without copying. All are added before any is taken. */
final class Spool {
    private static final int BLOCK_BYTES = 1 << 16;

    private final Scalar type;
    private final Deque<MemorySegment> blocks = new ArrayDeque<>();
    private int written = BLOCK_BYTES;
    private int taken;

    Spool(Scalar type) {
        this.type = type;
    }

    void add(long bits) {
        if (written == BLOCK_BYTES) {
            blocks.addLast(MemorySegment.ofArray(new byte[BLOCK_BYTES]));
            written = 0;
        }
        ScalarBytes.put(blocks.getLast(), written, type, bits);
        written += type.size();
    }

    long take() {
        if (taken == BLOCK_BYTES) {
            blocks.removeFirst();
            taken = 0;
        }
        long bits = ScalarBytes.get(blocks.getFirst(), taken, type);
        taken += type.size();
        return bits;
    }
}
