package org.gleba.language.hostdata;

import java.lang.foreign.MemorySegment;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Transfers;

/** The bytes of a memory segment. */
final class JavaMemory implements HostArray.Storage {
    private final MemorySegment segment;
    private final boolean swapped;
    private final String subject;

    JavaMemory(MemorySegment segment, boolean swapped, String subject) {
        this.segment = segment;
        this.swapped = swapped;
        this.subject = subject;
        if (!segment.scope().isAlive()) {
            throw closed();
        } else if (!segment.isAccessibleBy(Thread.currentThread())) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    subject + " is confined to another thread",
                    "allocate it in Arena.ofShared(), or make this call on its own thread");
        }
    }

    @Override
    public void read(long offset, MemorySegment piece) {
        copy(segment.asSlice(offset, piece.byteSize()), piece);
    }

    @Override
    public void write(long offset, MemorySegment piece) {
        copy(piece, segment.asSlice(offset, piece.byteSize()));
    }

    private void copy(MemorySegment from, MemorySegment into) {
        try {
            Transfers.copy(from, into);
        } catch (IllegalStateException _) {
            throw closed();
        }
    }

    private GlebaError closed() {
        return new GlebaError(ErrorKind.CLOSED, subject + " is closed", "its arena was closed");
    }

    @Override
    public boolean isWritable() {
        return !segment.isReadOnly();
    }

    @Override
    public boolean isSwapped() {
        return swapped;
    }
}
