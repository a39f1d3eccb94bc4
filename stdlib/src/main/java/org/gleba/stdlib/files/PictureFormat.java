package org.gleba.stdlib.files;

import java.io.IOException;
import java.util.Objects;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.ir.Scalar;
import org.gleba.stdlib.io.Input;
import org.gleba.stdlib.io.Output;
import org.gleba.stdlib.picture.Jpeg;
import org.gleba.stdlib.picture.Picture;
import org.gleba.stdlib.picture.Png;

/** Either loads the other's files too, since a picture from the web often has the wrong extension. */
enum PictureFormat implements FileFormat {
    PNG,
    JPEG;

    private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

    @Override
    public Buffer load(Input input, Options options, Stream stream) throws IOException {
        options.allowOnly("a picture", "gray", "dtype");
        Scalar dtype = Samples.loadable(Objects.requireNonNullElse(options.dtype(), Scalar.U8));
        boolean gray = Boolean.TRUE.equals(options.flag("gray"));
        if (input.hasSize() && input.remaining() > MAX_BYTES) {
            throw new IOException("it is larger than 2 GiB");
        }
        Picture picture = decode(input.readAllBytes());
        if (gray) {
            return Samples.upload(picture.gray(), dtype, stream, picture.height(), picture.width());
        }
        return Samples.upload(picture, dtype, stream, picture.height(), picture.width(), picture.channels());
    }

    private static Picture decode(byte[] file) throws IOException {
        if (Png.recognizes(file)) {
            return Png.decode(file);
        }
        if (Jpeg.recognizes(file)) {
            return Jpeg.decode(file);
        }
        throw new IOException("it is not a PNG or JPEG picture");
    }

    @Override
    public void save(Output output, Buffer buffer, Options options) throws IOException {
        options.allowOnly("a picture");
        Picture picture = Samples.download(buffer);
        output.write(this == PNG ? Png.encode(picture) : Jpeg.encode(picture));
    }
}
