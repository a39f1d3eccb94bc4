package org.gleba.language.graphics;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.window.Input;
import org.gleba.interop.gl.window.Size;
import org.gleba.interop.graphics.Canvas;
import org.gleba.interop.graphics.Window;
import org.gleba.language.device.Session;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.MapValue;
import org.gleba.language.values.Nil;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Strings;
import org.gleba.language.values.Values;
import org.jspecify.annotations.Nullable;

/** What {@code gl.window} gives. */
final class WindowValue extends CanvasValue {
    private static final List<String> MEMBERS =
            List.of("open", "title", "swap_interval", "shared", "keys", "pressed", "mouse", "present", "resize");

    private static final int TITLE = 2;
    private static final int SWAP_INTERVAL = 3;
    private static final int RESIZABLE = 4;
    private static final int SAMPLES = 5;
    private static final int DEPTH = 6;
    private static final int SHARED = 7;

    private final Window window;

    private WindowValue(Session session, Window window) {
        super(session, window.canvas());
        this.window = window;
    }

    static Builtin maker() {
        return new Builtin(
                "window",
                "width, height, title = \"Gleba\", *, swap_interval = 1, resizable = true, samples = 1, depth = false,"
                        + " shared = true",
                "A canvas on the screen. While its .open is true, draw and then call .present(), after which .keys,"
                        + " .pressed and .mouse tell what the user has done.",
                WindowValue::make);
    }

    private static Object make(Arguments arguments) {
        Session session = Session.current();
        Window.Settings settings = new Window.Settings(
                size(arguments),
                arguments.string(TITLE, "Gleba"),
                arguments.integer(SWAP_INTERVAL, 1),
                arguments.bool(RESIZABLE, true),
                CanvasMaker.samples(arguments, SAMPLES),
                arguments.bool(DEPTH, false),
                arguments.bool(SHARED, true));
        return new WindowValue(session, Window.open(session.context(), settings));
    }

    private static Size size(Arguments arguments) {
        return new Size(Pixels.small(arguments, 0), Pixels.small(arguments, 1));
    }

    private Window window() {
        window.requireOpen();
        return window;
    }

    @Override
    Canvas canvas() {
        return window().canvas();
    }

    @Override
    public Object target() {
        return window;
    }

    @Override
    public String typeName() {
        return "window";
    }

    @Override
    public String repr() {
        Canvas canvas = window.canvas();
        return "<" + (window.isClosed() ? "closed " : "") + "window " + canvas.width() + " by " + canvas.height() + ">";
    }

    @Override
    public List<String> memberNames() {
        List<String> names = new ArrayList<>(super.memberNames());
        names.addAll(MEMBERS);
        return names;
    }

    @Override
    public @Nullable Object member(String name) {
        return switch (name) {
            case "open" -> window.isShowing();
            case "title" -> window().title();
            case "swap_interval" -> window().swapInterval();
            case "shared" -> window().isShared();
            case "keys" -> ListValue.copyOf(window().input().keys().held());
            case "pressed" -> ListValue.copyOf(window().input().keys().pressed());
            case "mouse" -> mouse(window().input());
            default -> super.member(name);
        };
    }

    private static MapValue mouse(Input input) {
        return new MapValue()
                .put("x", input.position().x())
                .put("y", input.position().y())
                .put("dx", input.movement().x())
                .put("dy", input.movement().y())
                .put("scroll", input.scroll().y())
                .put("scroll_x", input.scroll().x())
                .put("buttons", ListValue.copyOf(input.buttons().held()))
                .put("pressed", ListValue.copyOf(input.buttons().pressed()));
    }

    @Override
    public boolean isAssignable(String name) {
        return name.equals("title") || name.equals("swap_interval");
    }

    @Override
    public boolean setMember(String name, Object value) {
        if (name.equals("title")) {
            if (!Strings.is(value)) {
                throw wrongType(name, "a string", value);
            }
            window.setTitle(value.toString());
        } else if (name.equals("swap_interval")) {
            if (!(Numbers.readIfInt(value) instanceof Long interval)) {
                throw wrongType(name, "an int", value);
            }
            window.setSwapInterval(interval);
        }
        return isAssignable(name);
    }

    private static GlebaError wrongType(String member, String expected, Object value) {
        return new GlebaError(
                ErrorKind.TYPE, "a window's " + member + " must be " + expected + ", not " + Values.describe(value));
    }

    @Override
    public @Nullable Builtin method(String name) {
        return switch (name) {
            case "present" ->
                action(
                        WindowValue.class,
                        name,
                        "Shows what has been drawn, and brings the size, the keys and the mouse up to date.",
                        self -> self.window.present(self.stream()));
            case "resize" ->
                new Builtin(name, "width, height", "Asks for a size, which a later present() takes up.", arguments -> {
                    arguments.self(WindowValue.class).window.resize(size(arguments));
                    return Nil.VALUE;
                });
            case "close" -> closeMethod("Takes the window off the screen, and releases it.");
            default -> super.method(name);
        };
    }

    @Override
    public void close() {
        window.close();
    }
}
