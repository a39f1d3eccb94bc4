package org.gleba.language.graphics;

import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.graphics.Canvas;
import org.gleba.interop.graphics.Draw;
import org.gleba.interop.graphics.Primitive;
import org.gleba.interop.graphics.Raster;
import org.gleba.language.device.BufferValue;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.Conduct;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;

/** The method {@code draw} of a canvas. */
final class DrawMethod {
    private static final String PARAMETERS = "program, *, attributes = nil, per_instance = nil, uniforms = nil,"
            + " mode = \"triangles\", indices = nil, restart = false, first = 0, count = nil, instances = nil,"
            + " scaled = true, blend = nil, depth_test = nil, depth_write = true, cull = nil, viewport = nil,"
            + " scissor = nil, point_size = nil, line_width = 1, wireframe = false";

    /** In the order of {@link #PARAMETERS}. */
    private static final int PROGRAM = 0;

    private static final int ATTRIBUTES = 1;
    private static final int PER_INSTANCE = 2;
    private static final int UNIFORMS = 3;
    private static final int MODE = 4;
    private static final int INDICES = 5;
    private static final int RESTART = 6;
    private static final int FIRST = 7;
    private static final int COUNT = 8;
    private static final int INSTANCES = 9;
    private static final int SCALED = 10;
    private static final int BLEND = 11;
    private static final int DEPTH_TEST = 12;
    private static final int DEPTH_WRITE = 13;
    private static final int CULL = 14;
    private static final int VIEWPORT = 15;
    private static final int SCISSOR = 16;
    private static final int POINT_SIZE = 17;
    private static final int LINE_WIDTH = 18;
    private static final int WIREFRAME = 19;

    private DrawMethod() {}

    static Builtin make() {
        return new Builtin(
                        "draw",
                        PARAMETERS,
                        "Draws with a program. attributes and per_instance map its inputs to buffers with a row for each"
                                + " vertex or instance, or to constants; uniforms maps names to numbers, lists, textures"
                                + " and storage buffers. No setting lasts beyond the call.",
                        DrawMethod::draw)
                .promising(Conduct.BORROWS);
    }

    private static Object draw(Arguments arguments) {
        CanvasValue self = arguments.self(CanvasValue.class);
        Canvas canvas = self.open();
        ProgramValue program = arguments.as(PROGRAM, ProgramValue.class, "a program");
        program.target().requireOpen();
        Buffer indices = arguments.has(INDICES)
                ? arguments.as(INDICES, BufferValue.class, "a buffer").buffer()
                : null;
        boolean restart = arguments.bool(RESTART, false);
        if (restart && indices == null) {
            throw arguments.wrongValue(RESTART, "needs indices");
        }
        Draw draw = new Draw(
                program.target(),
                Choices.read(arguments, MODE, Primitive.class, Primitive.TRIANGLES),
                program.inputs()
                        .attributes(
                                map(arguments, ATTRIBUTES), map(arguments, PER_INSTANCE), arguments.bool(SCALED, true)),
                program.inputs().uniforms(map(arguments, UNIFORMS)),
                indices,
                restart,
                count(arguments, FIRST, 0),
                count(arguments, COUNT, Draw.ALL),
                count(arguments, INSTANCES, Draw.ALL),
                raster(arguments, canvas.settings().depth()));
        canvas.draw(draw, self.stream());
        return Nil.VALUE;
    }

    private static MapValue map(Arguments arguments, int position) {
        return arguments.has(position) ? arguments.as(position, MapValue.class, "a map") : new MapValue();
    }

    private static long count(Arguments arguments, int position, long otherwise) {
        long count = arguments.integer(position, otherwise);
        if (count < 0 && arguments.has(position)) {
            throw arguments.wrongValue(position, "cannot be negative");
        }
        return count;
    }

    private static Raster raster(Arguments arguments, boolean hasDepth) {
        Raster.DepthTest test;
        if (arguments.get(DEPTH_TEST) instanceof String) {
            test = Choices.read(arguments, DEPTH_TEST, Raster.DepthTest.class);
        } else {
            test = arguments.bool(DEPTH_TEST, hasDepth) ? Raster.DepthTest.LESS : null;
        }
        if (test == null && arguments.bool(DEPTH_WRITE, false)) {
            // OpenGL writes depths only while it tests them.
            test = Raster.DepthTest.ALWAYS;
        }
        return new Raster(
                Blends.read(arguments, BLEND),
                test,
                arguments.bool(DEPTH_WRITE, true),
                arguments.has(CULL) ? Choices.read(arguments, CULL, Raster.Face.class) : null,
                Pixels.rect(arguments, VIEWPORT),
                Pixels.rect(arguments, SCISSOR),
                arguments.has(POINT_SIZE) ? (float) arguments.real(POINT_SIZE) : null,
                (float) arguments.real(LINE_WIDTH, 1),
                arguments.bool(WIREFRAME, false));
    }
}
