package org.gleba.stdlib.io;

import com.oracle.truffle.api.TruffleFile;
import com.oracle.truffle.api.TruffleSafepoint;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** The new contents of a file. The script can be interrupted at each write. */
public final class Output extends OutputStream {
    private final WritableByteChannel channel;

    /** Writes a whole file. */
    public interface Contents {
        void writeTo(Output output) throws IOException;
    }

    private Output(TruffleFile file, StandardOpenOption how) throws IOException {
        channel = file.newByteChannel(Set.of(how, StandardOpenOption.WRITE));
    }

    /** The file has its old contents or its new ones, whatever goes wrong. */
    public static void replace(TruffleFile named, Contents contents) throws IOException {
        if (named.isDirectory()) {
            throw new IOException("it is a folder");
        }
        boolean exists = named.exists();
        if (exists && !named.isRegularFile()) {
            try (Output output = new Output(named, StandardOpenOption.APPEND)) {
                contents.writeTo(output);
            }
            return;
        }
        if (exists && !named.isWritable()) {
            throw new AccessDeniedException(named.getPath());
        }
        // A link keeps pointing at the file.
        TruffleFile file = exists ? named.getCanonicalFile() : named;
        TruffleFile draft = file.resolveSibling(
                ".gleba-" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            try (Output output = new Output(draft, StandardOpenOption.CREATE_NEW)) {
                if (exists) {
                    copyPermissions(file, draft);
                }
                contents.writeTo(output);
            }
            draft.move(file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            if (draft.exists()) {
                draft.delete();
            }
        }
    }

    private static void copyPermissions(TruffleFile from, TruffleFile to) throws IOException {
        try {
            to.setPosixPermissions(from.getPosixPermissions());
        } catch (UnsupportedOperationException _) {
            // This file system has none.
        }
    }

    public void write(MemorySegment source) throws IOException {
        ByteBuffer bytes = source.asByteBuffer();
        try {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
        } finally {
            // An interrupt also closes the channel, which is not the error to report.
            TruffleSafepoint.poll(null);
        }
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] source, int offset, int length) throws IOException {
        write(MemorySegment.ofArray(source).asSlice(offset, length));
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
