package org.gleba.language.device;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.InvalidBufferOffsetException;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Piecemeal;
import org.gleba.language.values.GlebaException;
import org.gleba.language.values.Lease;
import org.jspecify.annotations.Nullable;

/** What hosts see of a buffer's bytes, where its elements lie in C order with no gaps. */
@ExportLibrary(InteropLibrary.class)
abstract class BufferBytes extends BufferMessages {
    BufferBytes(@Nullable Lease lease) {
        super(lease);
    }

    @ExportMessage
    public final boolean hasBufferElements() {
        return unchecked().isContiguous();
    }

    @ExportMessage
    public final boolean isBufferWritable() throws UnsupportedMessageException {
        require(hasBufferElements());
        return true;
    }

    @ExportMessage
    @TruffleBoundary
    public final long getBufferSize() throws UnsupportedMessageException {
        require(hasBufferElements());
        return unchecked().bytes();
    }

    @ExportMessage
    @TruffleBoundary
    public final void readBuffer(long offset, byte[] destination, int start, int length)
            throws UnsupportedMessageException, InvalidBufferOffsetException {
        requireBytes(offset, length);
        if (start < 0 || start > destination.length - length) {
            throw InvalidBufferOffsetException.create(offset, length);
        } else if (length > 0) {
            read(ByteOrder.nativeOrder(), offset, length).get(destination, start, length);
        }
    }

    @ExportMessage
    @TruffleBoundary
    public final byte readBufferByte(long offset) throws UnsupportedMessageException, InvalidBufferOffsetException {
        return read(ByteOrder.nativeOrder(), offset, Byte.BYTES).get();
    }

    @ExportMessage
    @TruffleBoundary
    public final void writeBufferByte(long offset, byte value)
            throws UnsupportedMessageException, InvalidBufferOffsetException {
        write(offset, ByteBuffer.allocate(Byte.BYTES).put(value));
    }

    @ExportMessage
    @TruffleBoundary
    public final short readBufferShort(ByteOrder order, long offset)
            throws UnsupportedMessageException, InvalidBufferOffsetException {
        return read(order, offset, Short.BYTES).getShort();
    }

    @ExportMessage
    @TruffleBoundary
    public final void writeBufferShort(ByteOrder order, long offset, short value)
            throws UnsupportedMessageException, InvalidBufferOffsetException {
        write(offset, ByteBuffer.allocate(Short.BYTES).order(order).putShort(value));
    }

    @ExportMessage
    @TruffleBoundary
    public final int readBufferInt(ByteOrder order, long offset)
            throws UnsupportedMessageException, InvalidBufferOffsetException {
        return read(order, offset, Integer.BYTES).getInt();
    }

    @ExportMessage
    @TruffleBoundary
    public final void writeBufferInt(ByteOrder order, long offset, int value)
            throws UnsupportedMessageException, InvalidBufferOffsetException {
        write(offset, ByteBuffer.allocate(Integer.BYTES).order(order).putInt(value));
    }

    @ExportMessage
    @TruffleBoundary
    public final long readBufferLong(ByteOrder order, long offset)
            throws UnsupportedMessageException, InvalidBufferOffsetException {
        return read(order, offset, Long.BYTES).getLong();
    }

    @ExportMessage
    @TruffleBoundary
    public final void writeBufferLong(ByteOrder order, long offset, long value)
            throws UnsupportedMessageException, InvalidBufferOffsetException {
        write(offset, ByteBuffer.allocate(Long.BYTES).order(order).putLong(value));
    }

    @ExportMessage
    @TruffleBoundary
    public final float readBufferFloat(ByteOrder order, long offset)
            throws UnsupportedMessageException, InvalidBufferOffsetException {
        return read(order, offset, Float.BYTES).getFloat();
    }

    @ExportMessage
    @TruffleBoundary
    public final void writeBufferFloat(ByteOrder order, long offset, float value)
            throws UnsupportedMessageException, InvalidBufferOffsetException {
        write(offset, ByteBuffer.allocate(Float.BYTES).order(order).putFloat(value));
    }

    @ExportMessage
    @TruffleBoundary
    public final double readBufferDouble(ByteOrder order, long offset)
            throws UnsupportedMessageException, InvalidBufferOffsetException {
        return read(order, offset, Double.BYTES).getDouble();
    }

    @ExportMessage
    @TruffleBoundary
    public final void writeBufferDouble(ByteOrder order, long offset, double value)
            throws UnsupportedMessageException, InvalidBufferOffsetException {
        write(offset, ByteBuffer.allocate(Double.BYTES).order(order).putDouble(value));
    }

    private ByteBuffer read(ByteOrder order, long offset, int length)
            throws UnsupportedMessageException, InvalidBufferOffsetException {
        requireBytes(offset, length);
        try {
            return ByteBuffer.wrap(Piecemeal.read(buffer(), offset, length, Piecemeal.WALK))
                    .order(order);
        } catch (GlebaError | OutOfMemoryError e) {
            throw GlebaException.of(e, null);
        }
    }

    private void write(long offset, ByteBuffer bytes) throws UnsupportedMessageException, InvalidBufferOffsetException {
        requireBytes(offset, bytes.capacity());
        byte[] written = new byte[bytes.capacity()];
        bytes.get(0, written);
        try {
            Piecemeal.write(buffer(), offset, written, stream());
        } catch (GlebaError e) {
            throw GlebaException.of(e, null);
        }
    }

    private void requireBytes(long offset, int length)
            throws UnsupportedMessageException, InvalidBufferOffsetException {
        long size = getBufferSize();
        if (offset < 0 || length < 0 || offset > size - length) {
            throw InvalidBufferOffsetException.create(offset, length);
        }
    }
}
