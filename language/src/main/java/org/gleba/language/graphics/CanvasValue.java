package org.gleba.language.graphics;

import java.util.List;
import org.gleba.interop.gpu.Stream;
import org.gleba.interop.graphics.Canvas;
import org.gleba.language.device.ContextValue;
import org.gleba.language.device.Handle;
import org.gleba.language.device.Session;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.DTypeValue;
import org.jspecify.annotations.Nullable;

/** What {@code gl.canvas} gives. */
class CanvasValue extends Handle {
    private static final List<String> MEMBERS = List.of(
            "width", "height", "samples", "depth", "dtype", "targets", "context", "clear", "draw", "fill", "stroke",
            "blit", "read", "close");

    private final Canvas canvas;

    CanvasValue(Session session, Canvas canvas) {
        super(session);
        this.canvas = canvas;
    }

    /** Every member and method goes through this. */
    Canvas canvas() {
        return canvas;
    }

    Session session() {
        return session;
    }

    Stream stream() {
        return session.streamFor(canvas().context());
    }

    @Override
    public Object target() {
        return canvas;
    }

    @Override
    public String wayToBuffer() {
        return ".read() gives its pixels as a buffer";
    }

    @Override
    public String typeName() {
        return "canvas";
    }

    @Override
    public String repr() {
        return "<" + (canvas.isClosed() ? "closed " : "") + "canvas " + canvas.width() + " by " + canvas.height()
                + " on " + canvas.context().device().id() + ">";
    }

    @Override
    public List<String> memberNames() {
        return MEMBERS;
    }

    @Override
    public @Nullable Object member(String name) {
        return switch (name) {
            case "width" -> (long) open().width();
            case "height" -> (long) open().height();
            case "samples" -> (long) open().samples();
            case "depth" -> open().settings().depth();
            case "dtype" -> new DTypeValue(open().formats().getFirst().channel());
            case "targets" -> (long) open().formats().size();
            case "context" -> new ContextValue(session, open().context());
            default -> null;
        };
    }

    /** The canvas, if it is not closed. */
    final Canvas open() {
        Canvas current = canvas();
        current.requireOpen();
        return current;
    }

    @Override
    public @Nullable Builtin method(String name) {
        return switch (name) {
            case "clear", "blit", "read" -> CanvasMethods.make(name);
            case "draw" -> DrawMethod.make();
            case "fill" -> PathMethods.fill();
            case "stroke" -> PathMethods.stroke();
            case "close" -> closeMethod("Releases the canvas. Textures that it draws into stay open.");
            default -> null;
        };
    }

    @Override
    public boolean isClosable() {
        return true;
    }

    @Override
    public void close() {
        canvas.close();
    }
}
