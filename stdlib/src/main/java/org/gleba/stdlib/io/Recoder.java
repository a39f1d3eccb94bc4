package org.gleba.stdlib.io;

import java.lang.foreign.MemorySegment;

/** Turns elements of one layout into those of another, on their way between a file and a buffer. */
public abstract class Recoder {
    private static final int SCRATCH_BYTES = 1 << 18;

    private final int fromSize;
    private final int intoSize;

    protected Recoder(int fromSize, int intoSize) {
        this.fromSize = fromSize;
        this.intoSize = intoSize;
    }

    protected abstract void recode(MemorySegment from, MemorySegment into, int count);

    /** Fills each piece with what {@code source} gives. */
    public final Pieces.Mover from(Pieces.Mover source) {
        int batch = Math.ceilDiv(SCRATCH_BYTES, fromSize);
        MemorySegment scratch = MemorySegment.ofArray(new byte[batch * fromSize]);
        return piece -> {
            long total = piece.byteSize() / intoSize;
            for (long done = 0; done < total; done += batch) {
                int count = (int) Math.min(batch, total - done);
                source.move(scratch.asSlice(0, (long) count * fromSize));
                recode(scratch, piece.asSlice(done * intoSize), count);
            }
        };
    }

    /** Empties each piece into {@code sink}. Padding is zero. */
    public final Pieces.Mover into(Pieces.Mover sink) {
        int batch = Math.ceilDiv(SCRATCH_BYTES, intoSize);
        MemorySegment scratch = MemorySegment.ofArray(new byte[batch * intoSize]);
        return piece -> {
            long total = piece.byteSize() / fromSize;
            for (long done = 0; done < total; done += batch) {
                int count = (int) Math.min(batch, total - done);
                recode(piece.asSlice(done * fromSize), scratch, count);
                sink.move(scratch.asSlice(0, (long) count * intoSize));
            }
        };
    }
}
