package org.gleba.language.graphics;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.gpu.Texture;
import org.gleba.interop.graphics.Canvas;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.ir.VectorType;
import org.gleba.language.device.Session;
import org.gleba.language.device.TextureValue;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.DTypeValue;
import org.gleba.language.values.Errors;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Values;

/** The function {@code gl.canvas}. */
final class CanvasMaker {
    private static final int SAMPLES = 2;
    private static final int DEPTH = 3;
    private static final int DTYPE = 4;
    private static final int CHANNELS = 5;
    private static final int SCALED = 6;
    private static final int TARGETS = 7;

    private CanvasMaker() {}

    static Builtin make() {
        return new Builtin(
                "canvas",
                "width, height, samples = 1, *, depth = false, dtype = u8, channels = 4, scaled = nil, targets = 1",
                "Pixels to draw into, which start as zeros. samples above 1 smooths edges, and depth: true hides what"
                        + " lies behind. targets is a count, or the textures to draw into; dtype may list one for each"
                        + " target. u8 and u16 hold 0 to 1 unless scaled is false.",
                CanvasMaker::canvas);
    }

    private static Object canvas(Arguments arguments) {
        Session session = Session.current();
        int width = Pixels.small(arguments, 0);
        int height = Pixels.small(arguments, 1);
        int samples = samples(arguments, SAMPLES);
        boolean depth = arguments.bool(DEPTH, false);
        List<Texture> textures = textures(arguments);
        if (textures.isEmpty()) {
            Canvas.Settings settings = new Canvas.Settings(width, height, samples, depth, formats(arguments));
            return new CanvasValue(
                    session, Canvas.create(SharingBuiltins.graphics(session).context(), settings));
        }
        for (int position = DTYPE; position < TARGETS; position++) {
            if (arguments.has(position)) {
                throw arguments.wrongValue(position, "cannot be given with textures as the targets");
            }
        }
        Stream stream = session.streamFor(textures.getFirst().context());
        return new CanvasValue(session, Canvas.over(textures, width, height, samples, depth, stream));
    }

    static int samples(Arguments arguments, int position) {
        int samples = arguments.has(position) ? Pixels.small(arguments, position) : 1;
        if (samples < 0) {
            throw arguments.wrongValue(position, "cannot be negative");
        }
        return Math.max(samples, 1);
    }

    private static List<Texture> textures(Arguments arguments) {
        Object targets = arguments.plain(TARGETS);
        if (targets instanceof TextureValue one) {
            return List.of(one.target());
        } else if (!(targets instanceof ListValue list)) {
            return List.of();
        } else if (list.size() == 0) {
            throw arguments.wrongValue(TARGETS, "cannot be empty");
        } else {
            List<Texture> textures = new ArrayList<>();
            for (Object item : list.toArray()) {
                if (!(item instanceof TextureValue texture)) {
                    throw Errors.type("a canvas's target must be a texture, not " + Values.describe(item));
                }
                textures.add(texture.target());
            }
            return textures;
        }
    }

    private static List<TexelFormat> formats(Arguments arguments) {
        if (!(arguments.plain(DTYPE) instanceof ListValue dtypes)) {
            int count = arguments.has(TARGETS) ? Pixels.small(arguments, TARGETS) : 1;
            if (count < 1) {
                throw arguments.wrongValue(TARGETS, "must be at least 1");
            }
            return Collections.nCopies(
                    count, format(arguments.has(DTYPE) ? arguments.dtype(DTYPE) : Scalar.U8, arguments));
        } else if (arguments.integer(TARGETS, dtypes.size()) != dtypes.size()) {
            throw arguments.wrongValue(DTYPE, "must list one dtype for each target");
        }
        List<TexelFormat> formats = new ArrayList<>();
        for (Object item : dtypes.toArray()) {
            if (!(item instanceof DTypeValue dtype)) {
                throw Errors.type("a target's dtype cannot be " + Values.describe(item));
            }
            formats.add(format(dtype.type(), arguments));
        }
        return List.copyOf(formats);
    }

    private static TexelFormat format(DType dtype, Arguments arguments) {
        int lanes = dtype instanceof VectorType vector ? vector.lanes() : TexelFormat.MAX_CHANNELS;
        DType element = dtype instanceof VectorType vector ? vector.element() : dtype;
        if (!(element instanceof Scalar channel)
                || !TexelFormat.isChannel(channel)
                || lanes > TexelFormat.MAX_CHANNELS) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "a canvas cannot hold " + dtype,
                    "it has up to four channels of f16, f32 or integers of up to 32 bits");
        }
        long channels = arguments.integer(CHANNELS, lanes);
        if (channels < 1 || channels > TexelFormat.MAX_CHANNELS || (element != dtype && channels != lanes)) {
            throw arguments.wrongValue(CHANNELS, element == dtype ? "must be from 1 to 4" : "must be that of " + dtype);
        }
        boolean scalable = TexelFormat.canScale(channel);
        boolean scaled = arguments.bool(SCALED, scalable && !channel.isSigned());
        if (scaled && !scalable) {
            throw arguments.wrongValue(SCALED, "is for 8- and 16-bit integers, not " + channel);
        }
        return new TexelFormat(channel, (int) channels, scaled);
    }
}
