package org.gleba.interop.gl;

import org.gleba.interop.backend.DriverImage;
import org.gleba.interop.backend.ImageSize;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.base.GlTypes;
import org.gleba.interop.gl.bindings.GlObjects;
import org.gleba.interop.ir.TexelFormat;

/** The first level of a texture. Its name serves both sampling and writing. */
final class GlImage implements DriverImage {
    private static final String COPY = "copy a texture";

    private final GlSession session;
    private final int texture;
    private final TexelFormat format;
    private final ImageSize size;
    private final Runnable release;

    /** Closing only runs {@code release}, so the texture may be an application's. */
    GlImage(GlSession session, int texture, TexelFormat format, ImageSize size, Runnable release) {
        this.session = session;
        this.texture = texture;
        this.format = format;
        this.size = size;
        this.release = release;
    }

    @Override
    public long handle() {
        return texture;
    }

    @Override
    public long surface() {
        return texture;
    }

    @Override
    public void copyFrom(long stream, long memory, long offset) {
        int layout = GlTypes.pixelFormat(format);
        int type = GlTypes.glType(format.channel());
        int width = (int) size.width();
        int height = (int) size.height();
        int depth = (int) size.depth();
        through(GlObjects.GL_PIXEL_UNPACK_BUFFER, memory, () -> {
            switch (size.axes()) {
                case 1 -> GlObjects.glTextureSubImage1D(texture, 0, 0, width, layout, type, offset);
                case 2 -> GlObjects.glTextureSubImage2D(texture, 0, 0, 0, width, height, layout, type, offset);
                default ->
                    GlObjects.glTextureSubImage3D(texture, 0, 0, 0, 0, width, height, depth, layout, type, offset);
            }
        });
    }

    @Override
    public void copyInto(long stream, long memory, long offset) {
        int layout = GlTypes.pixelFormat(format);
        int type = GlTypes.glType(format.channel());
        through(
                GlObjects.GL_PIXEL_PACK_BUFFER,
                memory,
                () -> GlObjects.glGetTextureImage(texture, 0, layout, type, Integer.MAX_VALUE, offset));
    }

    private void through(int binding, long buffer, Runnable transfer) {
        session.post(COPY, () -> {
            GlObjects.glBindBuffer(binding, (int) buffer);
            transfer.run();
            GlObjects.glBindBuffer(binding, 0);
        });
    }

    @Override
    public void close() {
        release.run();
    }
}
