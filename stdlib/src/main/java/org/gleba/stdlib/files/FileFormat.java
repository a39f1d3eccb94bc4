package org.gleba.stdlib.files;

import java.io.IOException;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.ir.DType;
import org.jspecify.annotations.Nullable;

/** One kind of file. An {@link IOException}'s message completes "cannot load NAME: ". */
interface FileFormat {
    /** What {@code load} was asked for. With no {@code dtype}, the format chooses. */
    record Request(boolean gray, @Nullable DType dtype) {}

    /** Makes a buffer in the stream's context. */
    Buffer decode(byte[] file, Request request, Stream stream) throws IOException;

    byte[] encode(Buffer buffer) throws IOException;
}
