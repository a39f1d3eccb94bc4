package org.gleba.embed;

import java.util.Map;
import org.graalvm.polyglot.Value;

/**
 * The application's OpenGL context, as {@link Gleba#adoptOpenGl} took it. Until this is closed, the thread that adopted
 * it makes all new values in a context that draws there. Use them, and close this, on that thread.
 *
 * <p>Any use of such a value takes its object from the application. {@link #handBack}, {@link Gleba#sync} and the end of
 * {@link Gleba#eval} give them all back; only then may the application's own calls touch them.
 */
public final class OpenGl implements AutoCloseable {
    private final Bridge bridge;
    private final Value gl;
    private final Value context;
    private final Value leave;
    private boolean closed;

    OpenGl(Bridge bridge) {
        this.bridge = bridge;
        gl = bridge.builtinValue("gl");
        context = bridge.method(gl, "adopt");
        leave = bridge.enter(context);
    }

    /** A buffer over the start of the application's buffer object, or with no shape over all of it. */
    public DeviceBuffer importBuffer(int name, String dtype, long... shape) {
        Value type = bridge.find(dtype);
        Map<String, Value> named =
                shape.length == 0 ? Map.of("dtype", type) : Map.of("dtype", type, "shape", bridge.list(shape));
        return new DeviceBuffer(bridge, bridge.call(bridge.member(gl, "import_buffer"), named, new Object[] {name}));
    }

    /** A texture over level 0 of the application's texture object, to give to kernels and scripts. */
    public Value importTexture(int name) {
        return bridge.method(gl, "import_texture", name);
    }

    /** A new buffer of zeros that lives in OpenGL. */
    public DeviceBuffer buffer(String dtype, long... shape) {
        return new DeviceBuffer(bridge, bridge.method(gl, "buffer", bridge.list(shape), bridge.find(dtype)));
    }

    /** Hands the application the object of a buffer that lives in OpenGL, and gives its name. */
    public int nameOf(DeviceBuffer buffer) {
        return nameOf(buffer.value());
    }

    /** Likewise for a texture. */
    public int nameOf(Value texture) {
        return bridge.method(gl, "name", texture).asInt();
    }

    /** Lets the application use all objects that were imported or named, after the work that is queued on them. */
    public void handBack() {
        bridge.method(context, "hand_back");
    }

    /** Closes all that was made or imported since the context was adopted. The application's own objects stay. */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            bridge.close(() -> {
                Bridge.run(leave::execute);
                return context;
            });
        }
    }
}
