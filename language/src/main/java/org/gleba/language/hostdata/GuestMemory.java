package org.gleba.language.hostdata;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.ExceptionType;
import com.oracle.truffle.api.interop.InteropException;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import org.gleba.language.values.Errors;

/** The bytes of any interop buffer, from some offset on. */
class GuestMemory implements HostArray.Storage {
    /** Bytes pass through a Java array that stays in the core's cache. */
    private static final int RELAY_BYTES = 1 << 18;

    final Object buffer;
    private final long start;
    final String subject;
    private final InteropLibrary interop;

    GuestMemory(Object buffer, long start, String subject) {
        this.buffer = buffer;
        this.start = start;
        this.subject = subject;
        interop = InteropLibrary.getUncached(buffer);
    }

    @Override
    public void read(long offset, MemorySegment piece) {
        byte[] relay = new byte[(int) Math.min(RELAY_BYTES, piece.byteSize())];
        try {
            for (long done = 0; done < piece.byteSize(); done += relay.length) {
                int count = (int) Math.min(relay.length, piece.byteSize() - done);
                // GraalPy insists on filling the array to its end.
                int skipped = relay.length - count;
                interop.readBuffer(buffer, start + offset + done, relay, skipped, count);
                MemorySegment.copy(relay, skipped, piece, JAVA_BYTE, done, count);
            }
        } catch (InteropException | AbstractTruffleException e) {
            throw refusal(subject, e);
        }
    }

    @Override
    public void write(long offset, MemorySegment piece) {
        long first = start + offset;
        long size = piece.byteSize();
        long done = 0;
        try {
            for (; done + Long.BYTES <= size; done += Long.BYTES) {
                interop.writeBufferLong(
                        buffer, ByteOrder.nativeOrder(), first + done, piece.get(JAVA_LONG_UNALIGNED, done));
            }
            for (; done < size; done++) {
                interop.writeBufferByte(buffer, first + done, piece.get(JAVA_BYTE, done));
            }
        } catch (InteropException | AbstractTruffleException e) {
            throw refusal(subject, e);
        }
    }

    @Override
    public boolean isWritable() {
        try {
            return interop.isBufferWritable(buffer);
        } catch (UnsupportedMessageException e) {
            throw refusal(subject, e);
        }
    }

    /** What to throw when the array's language refuses. An interruption or an exit stays what it is. */
    static RuntimeException refusal(String subject, Exception cause) {
        try {
            if (cause instanceof AbstractTruffleException thrown) {
                return InteropLibrary.getUncached().getExceptionType(thrown) == ExceptionType.RUNTIME_ERROR
                        ? Errors.value(subject + " cannot be used: " + thrown.getMessage())
                        : thrown;
            }
        } catch (UnsupportedMessageException e) {
            throw new IllegalStateException(e);
        }
        return Errors.value(subject + " does not have the bytes that it claims");
    }
}
