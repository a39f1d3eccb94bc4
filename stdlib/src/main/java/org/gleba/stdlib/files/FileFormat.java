package org.gleba.stdlib.files;

import java.io.IOException;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;
import org.gleba.stdlib.io.Input;
import org.gleba.stdlib.io.Output;

/** One kind of file. An {@link IOException}'s message completes "cannot load NAME: " or "cannot save NAME: ". */
interface FileFormat {
    /** Makes a buffer in the stream's context. */
    Buffer load(Input input, Options options, Stream stream) throws IOException;

    void save(Output output, Buffer buffer, Options options) throws IOException;
}
