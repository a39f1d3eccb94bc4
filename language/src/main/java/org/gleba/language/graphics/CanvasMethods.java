package org.gleba.language.graphics;

import java.util.OptionalInt;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.graphics.Blit;
import org.gleba.interop.graphics.Canvas;
import org.gleba.language.device.BufferValue;
import org.gleba.language.device.TextureValue;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.Nil;

/** The methods that clear a canvas, put pictures on it and read it. */
final class CanvasMethods {
    private enum Filter {
        NEAREST,
        LINEAR
    }

    private CanvasMethods() {}

    static Builtin make(String name) {
        Builtin method = switch (name) {
            case "clear" ->
                new Builtin(
                        name,
                        "color = nil, *, depth = nil, target = nil",
                        "Fills the targets with a color, or zeros, and sets the depth to 1. depth alone sets only the"
                                + " depth, and depth: false keeps it; target fills only that one.",
                        CanvasMethods::clear);
            case "blit" ->
                new Builtin(
                        name,
                        "source, *, rect = nil, filter = \"nearest\", flip = false, blend = nil, target = 0",
                        "Stretches a picture (a buffer, texture or canvas) over the canvas, or over rect: [x, y, width,"
                                + " height] from its top left.",
                        CanvasMethods::blit);
            default ->
                new Builtin(
                        name,
                        "target = 0, *, into = nil",
                        "A target's pixels as [height, width, channels] with the top row first, or with \"depth\" the"
                                + " depths. They go into a new buffer, or into the given buffer or texture.",
                        CanvasMethods::read);
        };
        return method.promising(Conduct.BORROWS);
    }

    private static Object clear(Arguments arguments) {
        CanvasValue self = arguments.self(CanvasValue.class);
        Canvas canvas = self.open();
        Integer target = arguments.has(2) ? Pixels.small(arguments, 2) : null;
        Float depth = null;
        boolean depthOnly = false;
        if (arguments.has(1) && !(arguments.get(1) instanceof Boolean)) {
            double level = arguments.real(1);
            if (!(level >= 0 && level <= 1)) {
                throw arguments.wrongValue(1, "must be from 0 to 1");
            }
            depth = (float) level;
            depthOnly = target == null;
        } else if (arguments.bool(1, target == null && canvas.settings().depth())) {
            depth = 1f;
        }
        double[] color = arguments.has(0) ? Colors.read(arguments, 0) : depthOnly ? null : new double[4];
        canvas.clear(color, target, depth, self.stream());
        return Nil.VALUE;
    }

    private static Object blit(Arguments arguments) {
        CanvasValue self = arguments.self(CanvasValue.class);
        Canvas canvas = self.open();
        Blit blit = new Blit(
                Pixels.rect(arguments, 1),
                Choices.read(arguments, 2, Filter.class, Filter.NEAREST) == Filter.LINEAR,
                arguments.bool(3, false),
                Blends.read(arguments, 4),
                arguments.has(5) ? Pixels.small(arguments, 5) : 0);
        switch (arguments.get(0)) {
            case BufferValue buffer -> canvas.blit(buffer.buffer(), blit, self.stream());
            case TextureValue texture -> canvas.blit(texture.target(), blit, self.stream());
            case CanvasValue other -> canvas.blit(other.canvas(), blit, self.stream());
            default -> throw arguments.wrongType(0, "a buffer, a texture or a canvas");
        }
        return Nil.VALUE;
    }

    private static Object read(Arguments arguments) {
        CanvasValue self = arguments.self(CanvasValue.class);
        Canvas canvas = self.open();
        OptionalInt target = target(arguments);
        Stream stream = self.stream();
        if (!arguments.has(1)) {
            return BufferValue.fresh(self.session(), canvas.read(target, stream));
        } else if (arguments.get(1) instanceof TextureValue texture) {
            texture.target().requireOpen();
            try (Buffer pixels = canvas.read(target, stream)) {
                texture.target().write(pixels, stream);
            }
        } else {
            canvas.read(
                    target,
                    arguments.as(1, BufferValue.class, "a buffer or a texture").buffer(),
                    stream);
        }
        return arguments.get(1);
    }

    private static OptionalInt target(Arguments arguments) {
        if (!(arguments.get(0) instanceof String name)) {
            return OptionalInt.of(arguments.has(0) ? Pixels.small(arguments, 0) : 0);
        } else if (!name.equals("depth")) {
            throw arguments.wrongValue(0, "must be a target's number or \"depth\"");
        }
        return OptionalInt.empty();
    }
}
