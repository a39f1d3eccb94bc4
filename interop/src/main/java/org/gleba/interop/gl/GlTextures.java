package org.gleba.interop.gl;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.backend.DriverImage;
import org.gleba.interop.backend.DriverTextures;
import org.gleba.interop.backend.ImageSize;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.base.GlTypes;
import org.gleba.interop.gl.bindings.GlObjects;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/** Makes a context's textures. Each holds its own sampling. */
final class GlTextures implements DriverTextures {
    private static final List<Integer> WRAP_PARAMETERS =
            List.of(GlObjects.GL_TEXTURE_WRAP_S, GlObjects.GL_TEXTURE_WRAP_T, GlObjects.GL_TEXTURE_WRAP_R);

    private final GlSession session;
    private final GlBuffers buffers;
    private final int largest;
    private final int largestVolume;

    GlTextures(GlSession session, GlBuffers buffers) {
        this.session = session;
        this.buffers = buffers;
        largest = session.integer(GlObjects.GL_MAX_TEXTURE_SIZE);
        largestVolume = session.integer(GlObjects.GL_MAX_3D_TEXTURE_SIZE);
    }

    @Override
    public long[] maxShape(int axes) {
        long[] shape = new long[axes];
        Arrays.fill(shape, axes == 3 ? largestVolume : largest);
        return shape;
    }

    @Override
    public boolean holds(TexelFormat format, int axes) {
        return GlTypes.internalFormat(format) != GlTypes.NONE;
    }

    @Override
    public boolean wrapsEachAxis() {
        return true;
    }

    @Override
    public boolean imagesCarrySampling() {
        return true;
    }

    @Override
    public DriverImage create(TexelFormat format, long[] shape, @Nullable Sampling sampling) {
        ImageSize size = ImageSize.of(shape);
        long bytes = size.texels() * format.dtype().size();
        int texture = buffers.count(bytes, () -> make(format, size, sampling));
        return new GlImage(session, texture, format, size, () -> {
            buffers.uncount(bytes);
            delete(texture);
        });
    }

    private int make(TexelFormat format, ImageSize size, @Nullable Sampling sampling) {
        int texture = session.out(name -> GlObjects.glCreateTextures(GlTypes.textureTarget(size.axes()), 1, name));
        int internal = GlTypes.internalFormat(format);
        int width = (int) size.width();
        int height = (int) size.height();
        switch (size.axes()) {
            case 1 -> GlObjects.glTextureStorage1D(texture, 1, internal, width);
            case 2 -> GlObjects.glTextureStorage2D(texture, 1, internal, width, height);
            default -> GlObjects.glTextureStorage3D(texture, 1, internal, width, height, (int) size.depth());
        }
        // A texture of integers is unusable with any other filter.
        boolean linear = sampling != null && sampling.linear() && !format.readsIntegers();
        int filter = linear ? GlObjects.GL_LINEAR : GlObjects.GL_NEAREST;
        GlObjects.glTextureParameteri(texture, GlObjects.GL_TEXTURE_MIN_FILTER, filter);
        GlObjects.glTextureParameteri(texture, GlObjects.GL_TEXTURE_MAG_FILTER, filter);
        for (int axis = 0; axis < WRAP_PARAMETERS.size(); axis++) {
            boolean chosen = sampling != null && axis < size.axes();
            int wrap = wrap(chosen ? Objects.requireNonNull(sampling).wraps().get(axis) : Sampling.Wrap.CLAMP);
            GlObjects.glTextureParameteri(texture, WRAP_PARAMETERS.get(axis), wrap);
        }
        try {
            session.check("make a texture");
        } catch (GlebaError failure) {
            delete(texture);
            throw failure;
        }
        return texture;
    }

    private static int wrap(Sampling.Wrap wrap) {
        return switch (wrap) {
            case CLAMP -> GlObjects.GL_CLAMP_TO_EDGE;
            case BORDER -> GlObjects.GL_CLAMP_TO_BORDER;
            case REPEAT -> GlObjects.GL_REPEAT;
            case MIRROR -> GlObjects.GL_MIRRORED_REPEAT;
        };
    }

    private void delete(int texture) {
        session.release(() -> GlObjects.glDeleteTextures(1, session.in(texture)));
    }
}
