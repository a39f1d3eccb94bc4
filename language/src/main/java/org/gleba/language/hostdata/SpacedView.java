package org.gleba.language.hostdata;

import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import java.lang.foreign.MemorySegment;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** A Python memoryview with gaps between its items, which is read by way of a copy. */
final class SpacedView implements HostArray.Storage {
    private final GuestMemory copy;
    private final String subject;

    SpacedView(Object view, String subject) throws InteropException {
        copy = new GuestMemory(InteropLibrary.getUncached().invokeMember(view, "tobytes"), 0, subject);
        this.subject = subject;
    }

    @Override
    public void read(long offset, MemorySegment piece) {
        copy.read(offset, piece);
    }

    @Override
    public void write(long offset, MemorySegment piece) {
        throw new GlebaError(
                ErrorKind.VALUE, subject + " is not contiguous", "read into an array, and assign that to the view");
    }

    @Override
    public boolean isWritable() {
        return true;
    }
}
