package org.gleba.stdlib.files;

import java.io.IOException;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.ir.Scalar;
import org.gleba.stdlib.picture.Jpeg;
import org.gleba.stdlib.picture.Picture;
import org.gleba.stdlib.picture.Png;

/** Either loads the other's files too, since a picture from the web often has the wrong extension. */
enum PictureFormat implements FileFormat {
    PNG,
    JPEG;

    @Override
    public Buffer decode(byte[] file, Request request, Stream stream) throws IOException {
        Scalar dtype = Samples.loadable(request.dtype() == null ? Scalar.U8 : request.dtype());
        Picture picture = decode(file);
        if (request.gray()) {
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
    public byte[] encode(Buffer buffer) throws IOException {
        Picture picture = Samples.download(buffer);
        return this == PNG ? Png.encode(picture) : Jpeg.encode(picture);
    }
}
