package org.gleba.language.graphics;

import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Graphics;
import org.gleba.interop.gpu.Imports;
import org.gleba.interop.gpu.Texture;
import org.gleba.interop.gpu.TextureRules;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.language.device.BufferValue;
import org.gleba.language.device.Extents;
import org.gleba.language.device.SamplingOptions;
import org.gleba.language.device.Session;
import org.gleba.language.device.TextureValue;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.jspecify.annotations.Nullable;

/** The functions of {@code gl} that give buffers and textures whose bytes live in OpenGL. */
final class SharingBuiltins {
    private static final String SHARED = " shared: false copies to and fro even where the driver could share.";

    private SharingBuiltins() {}

    static @Nullable Builtin make(String name) {
        return switch (name) {
            case "buffer" ->
                new Builtin(
                        name,
                        "shape, dtype = f32, *, shared = true",
                        "A buffer of zeros that belongs to OpenGL, and that the current context takes like its own."
                                + SHARED,
                        SharingBuiltins::buffer);
            case "texture" ->
                new Builtin(
                        name,
                        "shape, dtype = f32, " + SamplingOptions.PARAMETERS + ", scaled = nil, shared = true",
                        "A texture of zeros, of one to three axes, that belongs to OpenGL, and that the current context"
                                + " takes like its own. The settings are those of texture." + SHARED,
                        SharingBuiltins::texture);
            case "import_buffer" ->
                new Builtin(
                        name,
                        "name, shape = nil, dtype = f32, *, shared = true",
                        "A buffer over the start of the application's OpenGL buffer of that name, or without a shape"
                                + " over all of it. Closing it leaves OpenGL's buffer alone." + SHARED,
                        SharingBuiltins::importBuffer);
            case "import_texture" ->
                new Builtin(
                        name,
                        "name, *, normalized = false, shared = true",
                        "A texture over level 0 of the application's OpenGL texture of that name, with its shape, format,"
                                + " filter and wraps. Closing it leaves OpenGL's texture alone." + SHARED,
                        SharingBuiltins::importTexture);
            case "name" ->
                new Builtin(
                        name,
                        "value",
                        "OpenGL's name for a buffer or texture, which the application may then use. The value lasts until"
                                + " it is closed.",
                        SharingBuiltins::name);
            default -> null;
        };
    }

    /** OpenGL starts first, since an OpenCL context can share only with one that is older than itself. */
    static Graphics graphics(Session session) {
        session.devices().find("gl");
        return session.context().graphics();
    }

    private static DType dtype(Arguments arguments, int position) {
        return arguments.has(position) ? arguments.dtype(position) : Scalar.F32;
    }

    private static Object buffer(Arguments arguments) {
        long[] shape = Extents.of(arguments, 0);
        DType dtype = dtype(arguments, 1);
        boolean share = arguments.bool(2, true);
        Session session = Session.current();
        Graphics graphics = graphics(session);
        return BufferValue.fresh(session, graphics.buffer(dtype, shape, share, session.streamFor(graphics.context())));
    }

    private static Object texture(Arguments arguments) {
        long[] shape = Extents.of(arguments, 0);
        Sampling sampling = SamplingOptions.read(arguments, 2, TextureRules.axesOf(shape));
        TexelFormat format = SamplingOptions.scale(TextureRules.formatOf(dtype(arguments, 1)), sampling, arguments, 5);
        boolean share = arguments.bool(6, true);
        Session session = Session.current();
        Graphics graphics = graphics(session);
        Texture texture = graphics.texture(format, sampling, shape, share, session.streamFor(graphics.context()));
        return new TextureValue(session, texture, false);
    }

    private static int objectName(Arguments arguments) {
        long name = arguments.integer(0);
        if (name <= 0 || name > Integer.MAX_VALUE) {
            throw arguments.wrongValue(0, "is not the name of an OpenGL object");
        }
        return (int) name;
    }

    private static Object importBuffer(Arguments arguments) {
        int name = objectName(arguments);
        long[] shape = arguments.has(1) ? Extents.of(arguments, 1) : null;
        Session session = Session.current();
        Imports imports = new Imports(graphics(session));
        return BufferValue.fresh(session, imports.buffer(name, dtype(arguments, 2), shape, arguments.bool(3, true)));
    }

    private static Object importTexture(Arguments arguments) {
        int name = objectName(arguments);
        Session session = Session.current();
        Imports imports = new Imports(graphics(session));
        return new TextureValue(
                session, imports.texture(name, arguments.bool(1, false), arguments.bool(2, true)), false);
    }

    private static Object name(Arguments arguments) {
        Session session = Session.current();
        if (arguments.get(0) instanceof TextureValue value) {
            DeviceContext context = value.target().context();
            return (long) context.knownObjects().name(value.target(), session.streamFor(context));
        }
        Buffer buffer =
                arguments.as(0, BufferValue.class, "a buffer or a texture").buffer();
        return (long) buffer.context().knownObjects().name(buffer, session.streamFor(buffer.context()));
    }
}
