package org.gleba.stdlib.sound;

import java.io.IOException;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.ir.DType;
import org.gleba.stdlib.io.Input;
import org.gleba.stdlib.io.Output;
import org.gleba.stdlib.io.Pieces;
import org.jspecify.annotations.Nullable;

/** Uncompressed WAV files. */
public final class Wav {
    private Wav() {}

    public static long rate(Input input) throws IOException {
        return WavHeader.read(input).rate();
    }

    public static Buffer read(Input input, DType dtype, Stream stream) throws IOException {
        Encoding held = Encoding.of(dtype);
        WavHeader header = WavHeader.read(input);
        long[] shape =
                header.channels() == 1 ? new long[] {header.frames()} : new long[] {header.frames(), header.channels()};
        return Pieces.upload(dtype, shape, false, header.encoding().to(held).from(input::fill), stream);
    }

    /** With no {@code dtype} for the file, floats become 16-bit PCM and integers stay as they are. */
    public static void write(Output output, Buffer samples, int rate, @Nullable DType dtype) throws IOException {
        Encoding held = Encoding.of(samples.dtype());
        Encoding stored = dtype != null ? Encoding.of(dtype) : held.isFloat() ? Encoding.PCM_16 : held;
        if (stored == Encoding.F16 || stored == Encoding.BF16) {
            throw new GlebaError(ErrorKind.TYPE, "a WAV file cannot hold " + dtype, "use u8, i16, i32, f32 or f64");
        }
        int channels = Channels.of(samples);
        WavHeader header = new WavHeader(stored, channels, rate, samples.extent(0));
        output.write(header.encode());
        Pieces.download(samples, held.to(stored).into(output::write));
        if (header.dataBytes() % 2 != 0) {
            output.write(0);
        }
    }
}
