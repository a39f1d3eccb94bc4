package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.gleba.interop.backend.DriverImage;
import org.gleba.interop.backend.ImageSize;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.base.GlTypes;
import org.gleba.interop.gl.bindings.GlSharing;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/** Makes buffers and textures of a context out of an application's OpenGL objects, which it still owns. */
public final class Imports {
    private final Graphics graphics;
    private final DeviceContext context;
    private final GlSession session;

    /** What must stay the same about a texture. */
    private record Storage(int target, int internalFormat, ImageSize size) {}

    public Imports(Graphics graphics) {
        this.graphics = graphics;
        context = graphics.context();
        session = graphics.session();
    }

    /** The start of an OpenGL buffer; with no shape, as many elements as it holds. */
    public Buffer buffer(int name, DType dtype, long @Nullable [] shape, boolean share) {
        graphics.enter();
        try {
            requireNew("buffer", name, graphics.objects.bufferNames);
            long size = session.call(() -> sizeOf(name));
            if (size < 0) {
                throw unknown("buffer", name);
            }
            long[] extents = shape != null ? shape : new long[] {size / dtype.size()};
            requireRoom(name, size, Shapes.checkedProduct(Shapes.checkedSize(extents), dtype.size(), extents));
            Buffer buffer = graphics.objects.wrap(name, dtype, extents, share, () -> {});
            Twin twin = Objects.requireNonNull(Objects.requireNonNull(buffer.allocation.block).twin);
            twin.check = () -> requireUnchanged("buffer", name, session.call(() -> sizeOf(name) == size));
            if (twin instanceof CopiedTwin copied) {
                copied.discard();
            }
            context.known.name(buffer, context.defaultStream());
            return buffer;
        } finally {
            context.exit();
        }
    }

    private void requireRoom(int name, long size, long bytes) {
        // A shader reaches bytes only in whole words.
        long needed = graphics.isHome() ? Math.ceilDiv(bytes, Integer.BYTES) * Integer.BYTES : bytes;
        if (bytes == 0) {
            throw new GlebaError(ErrorKind.VALUE, "no element of OpenGL's buffer " + name + " would be imported");
        } else if (needed > size) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "OpenGL's buffer " + name + " has " + size + " bytes, but the shape needs " + needed);
        }
        context.requireRoomFor(bytes);
    }

    /** -1 if there is no such buffer. */
    private long sizeOf(int name) {
        if (GlSharing.glIsBuffer(name) == 0) {
            return -1;
        }
        GlSharing.glGetNamedBufferParameteri64v(
                name, GlSharing.GL_BUFFER_SIZE, session.slots().set(0, 0));
        return session.slots().get(0);
    }

    /** Level 0 of an OpenGL texture, with the filter and wraps that it has now. */
    public Texture texture(int name, boolean normalized, boolean share) {
        graphics.enter();
        try {
            requireNew("texture", name, graphics.objects.textureNames);
            Storage storage = session.<@Nullable Storage>call(() -> storageOf(name));
            if (storage == null) {
                throw unknown("texture", name);
            }
            TexelFormat format = formatOf(name, storage);
            ImageSize size = storage.size();
            long[] all = {size.depth(), size.height(), size.width()};
            long[] shape = Arrays.copyOfRange(all, all.length - size.axes(), all.length);
            Sampling sampling = session.call(() -> samplingOf(name, size, normalized));
            DriverImage image = graphics.gl.imageOver(name, format, shape);
            Texture texture = graphics.objects.wrap(image, format, sampling, shape, share, () -> {});
            Runnable check =
                    () -> requireUnchanged("texture", name, session.call(() -> storage.equals(storageOf(name))));
            TextureTwin copy = texture.twin();
            if (copy != null) {
                copy.check = check;
                copy.noteDrawn();
            } else {
                Objects.requireNonNull(texture.imageTwin()).check = check;
            }
            context.known.name(texture, context.defaultStream());
            return texture;
        } finally {
            context.exit();
        }
    }

    private static TexelFormat formatOf(int name, Storage storage) {
        TexelFormat format = GlTypes.texelFormat(storage.internalFormat());
        if (storage.size().axes() == 0) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "OpenGL's texture " + name + " is not a GL_TEXTURE_1D, GL_TEXTURE_2D or GL_TEXTURE_3D");
        } else if (storage.size().texels() == 0) {
            throw new GlebaError(ErrorKind.VALUE, "OpenGL's texture " + name + " has no storage yet");
        } else if (format == null) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "OpenGL's texture " + name + " has the format 0x" + Integer.toHexString(storage.internalFormat())
                            + ", which no dtype matches",
                    "give it a sized format of 1, 2 or 4 channels, such as GL_RGBA8 or GL_R32F");
        }
        return format;
    }

    /** Null if there is no such texture. It has no axes if its target is none that a texture can be made of. */
    private @Nullable Storage storageOf(int name) {
        if (GlSharing.glIsTexture(name) == 0) {
            return null;
        }
        int target = parameter(name, GlSharing.GL_TEXTURE_TARGET);
        int axes = 3;
        while (axes > 0 && GlTypes.textureTarget(axes) != target) {
            axes--;
        }
        ImageSize size = new ImageSize(
                axes,
                ofLevel(name, 0, GlSharing.GL_TEXTURE_WIDTH),
                ofLevel(name, 0, GlSharing.GL_TEXTURE_HEIGHT),
                ofLevel(name, 0, GlSharing.GL_TEXTURE_DEPTH));
        return new Storage(target, ofLevel(name, 0, GlSharing.GL_TEXTURE_INTERNAL_FORMAT), size);
    }

    private Sampling samplingOf(int name, ImageSize size, boolean normalized) {
        int shrinking = parameter(name, GlSharing.GL_TEXTURE_MIN_FILTER);
        if (shrinking != GlSharing.GL_LINEAR
                && shrinking != GlSharing.GL_NEAREST
                && size.texels() > 1
                && parameter(name, GlSharing.GL_TEXTURE_IMMUTABLE_FORMAT) == 0
                && parameter(name, GlSharing.GL_TEXTURE_MAX_LEVEL) > 0
                && ofLevel(name, 1, GlSharing.GL_TEXTURE_WIDTH) == 0) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "OpenGL's texture " + name + " is incomplete: its filter wants mipmaps, and it has none",
                    "set its GL_TEXTURE_MIN_FILTER to GL_LINEAR or GL_NEAREST");
        }
        int[] settings = {GlSharing.GL_TEXTURE_WRAP_S, GlSharing.GL_TEXTURE_WRAP_T, GlSharing.GL_TEXTURE_WRAP_R};
        List<Sampling.Wrap> wraps = new ArrayList<>();
        for (int axis = 0; axis < size.axes(); axis++) {
            wraps.add(
                    switch (parameter(name, settings[axis])) {
                        case GlSharing.GL_REPEAT -> Sampling.Wrap.REPEAT;
                        case GlSharing.GL_MIRRORED_REPEAT -> Sampling.Wrap.MIRROR;
                        case GlSharing.GL_CLAMP_TO_BORDER -> Sampling.Wrap.BORDER;
                        default -> Sampling.Wrap.CLAMP;
                    });
        }
        boolean linear = parameter(name, GlSharing.GL_TEXTURE_MAG_FILTER) == GlSharing.GL_LINEAR;
        return new Sampling(linear, List.copyOf(wraps), normalized);
    }

    private int parameter(int name, int which) {
        return session.out(value -> GlSharing.glGetTextureParameteriv(name, which, value));
    }

    private int ofLevel(int name, int level, int which) {
        return session.out(value -> GlSharing.glGetTextureLevelParameteriv(name, level, which, value));
    }

    private void requireNew(String kind, int name, Set<Integer> taken) {
        if (!session.isAdopted()) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "OpenGL's " + kind + " " + name + " belongs to an OpenGL context that this one does not draw in",
                    "make the application's context current, and do this inside `with gl.adopt()`");
        } else if (taken.contains(name)) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "OpenGL's " + kind + " " + name + " is a " + kind + " of this context already",
                    "use that one, or close it first");
        }
    }

    private static GlebaError unknown(String kind, int name) {
        return new GlebaError(
                ErrorKind.VALUE,
                "the OpenGL context has no " + kind + " " + name,
                "it was deleted, was never bound, or belongs to another context");
    }

    private static void requireUnchanged(String kind, int name, boolean unchanged) {
        if (!unchanged) {
            throw new GlebaError(
                    ErrorKind.CLOSED,
                    "OpenGL's " + kind + " " + name + " was deleted or given other storage",
                    "close the " + kind + " before the application does that, and import it anew");
        }
    }
}
