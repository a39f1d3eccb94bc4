package org.gleba.stdlib.files;

import java.io.IOException;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;
import org.gleba.stdlib.io.Input;
import org.gleba.stdlib.io.Output;
import org.gleba.stdlib.npy.Npy;

final class NpyFormat implements FileFormat {
    @Override
    public Buffer load(Input input, Options options, Stream stream) throws IOException {
        options.allowOnly("an NPY file", "dtype");
        return Npy.read(input, options.dtype(), stream);
    }

    @Override
    public void save(Output output, Buffer buffer, Options options) throws IOException {
        options.allowOnly("an NPY file");
        Npy.write(output, buffer);
    }
}
