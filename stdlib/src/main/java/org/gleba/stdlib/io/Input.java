package org.gleba.stdlib.io;

import com.oracle.truffle.api.TruffleFile;
import com.oracle.truffle.api.TruffleSafepoint;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** A file that is read once from its start. The script can be interrupted at each read. */
public final class Input extends InputStream {
    /** The size of a pipe. */
    private static final long UNKNOWN = Long.MAX_VALUE;

    private static final int MAX_READ = 1 << 20;

    private final ReadableByteChannel channel;
    private final long size;
    private final AtomicLong position = new AtomicLong();

    public Input(TruffleFile file) throws IOException {
        if (file.isDirectory()) {
            throw new IOException("it is a folder");
        }
        size = file.isRegularFile() ? file.size() : UNKNOWN;
        channel = file.newByteChannel(Set.of(StandardOpenOption.READ));
    }

    public boolean hasSize() {
        return size != UNKNOWN;
    }

    /** At most this many bytes are left. */
    public long remaining() {
        return size - position.get();
    }

    /** From 0 to 1. Any thread may ask. */
    public double fractionRead() {
        return position.get() / (double) Math.max(size, 1);
    }

    /** Refuses a header's claim before anything is allocated for it. */
    public void require(long bytes) throws IOException {
        if (bytes > remaining()) {
            throw new IOException(
                    "it is cut short: " + bytes + " more bytes should follow, but " + remaining() + " do");
        }
    }

    /** The next bytes, for reading little-endian numbers. */
    public ByteBuffer take(int bytes) throws IOException {
        require(bytes);
        byte[] taken = new byte[bytes];
        fill(MemorySegment.ofArray(taken));
        return ByteBuffer.wrap(taken).order(ByteOrder.LITTLE_ENDIAN);
    }

    public void fill(MemorySegment target) throws IOException {
        ByteBuffer bytes = target.asByteBuffer();
        while (bytes.hasRemaining()) {
            if (read(bytes) < 0) {
                throw new IOException("it is cut short");
            }
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = readNBytes(1);
        return one.length == 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        // A channel copies through native memory of the size that is asked for.
        return read(ByteBuffer.wrap(target, offset, Math.min(length, MAX_READ)));
    }

    private int read(ByteBuffer target) throws IOException {
        try {
            int count = channel.read(target);
            position.addAndGet(Math.max(count, 0));
            return count;
        } finally {
            // An interrupt also closes the channel, which is not the error to report.
            TruffleSafepoint.poll(null);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
