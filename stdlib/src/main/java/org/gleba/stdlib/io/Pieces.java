package org.gleba.stdlib.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.gpu.Transfers;
import org.gleba.interop.gpu.Views;
import org.gleba.interop.ir.DType;

/** Streams a buffer's elements, in C order, from and to a file, holding only a piece of them on the host. */
public final class Pieces {
    private Pieces() {}

    /** Fills or empties the next whole elements. */
    public interface Mover {
        void move(MemorySegment piece) throws IOException;
    }

    /** A new buffer in the stream's context. If {@code transposed}, the first index of the source changes fastest. */
    public static Buffer upload(DType dtype, long[] shape, boolean transposed, Mover source, Stream stream)
            throws IOException {
        Buffer buffer = Buffer.allocate(stream.context(), dtype, shape);
        boolean filled = false;
        try {
            upload(transposed ? Views.transpose(buffer) : buffer, source, stream);
            filled = true;
            return buffer;
        } finally {
            if (!filled) {
                buffer.close();
            }
        }
    }

    public static void upload(Buffer target, Mover source, Stream stream) throws IOException {
        try {
            Transfers.upload(target, host(source), stream);
        } catch (UncheckedIOException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    public static void download(Buffer buffer, Mover sink) throws IOException {
        try {
            Transfers.download(buffer, host(sink));
        } catch (UncheckedIOException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    private static Transfers.Host host(Mover mover) {
        return (_, piece) -> {
            try {
                mover.move(piece);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure.getMessage(), failure);
            }
        };
    }
}
