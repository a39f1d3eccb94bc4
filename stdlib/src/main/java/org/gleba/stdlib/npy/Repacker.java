package org.gleba.stdlib.npy;

import java.lang.foreign.MemorySegment;
import org.gleba.interop.ir.Scalar;
import org.gleba.stdlib.io.Recoder;
import org.gleba.stdlib.io.ScalarBytes;

/** Moves each scalar to its place in another layout, in the host's byte order, and casts it as {@code astype} does. */
final class Repacker extends Recoder {
    private final Layout source;
    private final Layout target;

    Repacker(Layout source, Layout target) {
        super(source.size(), target.size());
        this.source = source;
        this.target = target;
    }

    @Override
    protected void recode(MemorySegment from, MemorySegment into, int count) {
        for (int leaf = 0; leaf < source.slots().size(); leaf++) {
            Layout.Slot read = source.slots().get(leaf);
            Layout.Slot written = target.slots().get(leaf);
            Scalar type = read.type();
            boolean casts = type != written.type() || type == Scalar.BOOL;
            for (long at = 0; at < count; at++) {
                long bits = ScalarBytes.get(from, at * source.size() + read.offset(), type);
                if (read.bigEndian()) {
                    bits = type.wrap(Long.reverseBytes(bits) >>> (Long.SIZE - type.width()));
                }
                bits = casts ? written.type().cast(type, bits) : bits;
                ScalarBytes.put(into, at * target.size() + written.offset(), written.type(), bits);
            }
        }
    }
}
