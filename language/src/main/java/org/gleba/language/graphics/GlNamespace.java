package org.gleba.language.graphics;

import java.util.List;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.device.ContextValue;
import org.gleba.language.device.DeviceValue;
import org.gleba.language.device.Session;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.Builtin;
import org.gleba.language.values.GlebaValue;
import org.jspecify.annotations.Nullable;

/** The value of {@code gl}. Its functions are methods, so that listing them loads no driver. */
final class GlNamespace extends GlebaValue {
    private static final List<String> NAMES = List.of(
            "available",
            "device",
            "supports",
            "adopt",
            "program",
            "canvas",
            "path",
            "text",
            "window",
            "buffer",
            "texture",
            "import_buffer",
            "import_texture",
            "name");

    @Override
    public String typeName() {
        return "namespace";
    }

    @Override
    public String repr() {
        return "<namespace gl>";
    }

    @Override
    public List<String> memberNames() {
        return NAMES;
    }

    @Override
    public boolean lacks(String name) {
        return name.equals("device") && !isAvailable();
    }

    @Override
    public @Nullable Object member(String name) {
        return switch (name) {
            case "available" -> isAvailable();
            case "device" -> device();
            default -> null;
        };
    }

    @Override
    public @Nullable Builtin method(String name) {
        return switch (name) {
            case "buffer", "texture", "import_buffer", "import_texture", "name" -> SharingBuiltins.make(name);
            case "program" -> ProgramValue.maker();
            case "canvas" -> CanvasMaker.make();
            case "adopt" ->
                new Builtin(
                        name,
                        "",
                        "A new context of the current device that draws in the application's OpenGL context, which is"
                                + " current on this thread.",
                        _ -> adopt());
            case "path" -> PathBuiltins.path();
            case "text" -> PathBuiltins.text();
            case "window" -> WindowValue.maker();
            case "supports" ->
                new Builtin(
                        name,
                        "feature",
                        "Whether OpenGL is there, and gl.device supports a feature such as \"paths\".",
                        GlNamespace::supports);
            default -> null;
        };
    }

    private static boolean isAvailable() {
        try {
            Session.current().devices().find("gl");
            return true;
        } catch (GlebaError _) {
            return false;
        }
    }

    private static DeviceValue device() {
        Session session = Session.current();
        return new DeviceValue(session, session.device().graphicsDevice());
    }

    private static ContextValue adopt() {
        Session session = Session.current();
        return new ContextValue(
                session, session.devices().adoptOpenGl(session.context().device()));
    }

    private static Object supports(Arguments arguments) {
        String feature = arguments.string(0);
        return isAvailable() && device().supports(feature);
    }
}
