package org.gleba.stdlib.files;

import java.io.IOException;
import java.util.Objects;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.ir.Scalar;
import org.gleba.stdlib.io.Input;
import org.gleba.stdlib.io.Output;
import org.gleba.stdlib.sound.Wav;

final class WavFormat implements FileFormat {
    @Override
    public Buffer load(Input input, Options options, Stream stream) throws IOException {
        options.allowOnly("a WAV file", "dtype");
        return Wav.read(input, Objects.requireNonNullElse(options.dtype(), Scalar.F32), stream);
    }

    @Override
    public void save(Output output, Buffer buffer, Options options) throws IOException {
        options.allowOnly("a WAV file", "rate", "dtype");
        Wav.write(output, buffer, options.rate(), options.dtype());
    }
}
