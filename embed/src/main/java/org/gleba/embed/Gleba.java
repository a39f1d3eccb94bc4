package org.gleba.embed;

import java.nio.file.Path;
import java.util.Map;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;

/**
 * A session with Gleba, from which come buffers, kernels and modules.
 *
 * {@snippet :
 * try (Gleba gleba = Gleba.open();
 *         DeviceBuffer x = gleba.buffer(new float[] {1, 2, 3})) {
 *     gleba.eval("kernel twice(x: f32[]) { x[global_id.x] *= 2 }");
 *     gleba.kernel("twice").launch(Launch.threads(3), x);
 *     float[] result = x.readInto(new float[3]);
 * }
 * }
 *
 * <p>Any thread may use a session and its values. Whatever Gleba refuses is a {@link GlebaException}.
 */
public final class Gleba implements AutoCloseable {
    private final Context context;
    private final boolean ownsContext;
    private final Bridge bridge;

    private Gleba(Context context, boolean ownsContext) {
        this.context = context;
        this.ownsContext = ownsContext;
        bridge = new Bridge(context);
    }

    /**
     * Opens a session on the default device. Its scripts may do all that the application can, so give scripts that you
     * do not trust a context of their own, by {@link #on}.
     */
    public static Gleba open() {
        return open("");
    }

    /** As {@link #open()}, on a device such as {@code "cpu"} or {@code "cuda:1"}. */
    public static Gleba open(String device) {
        Context context = Context.newBuilder(Bridge.LANGUAGE)
                .allowAllAccess(true)
                .option("engine.WarnInterpreterOnly", "false")
                .option("gleba.Device", device)
                .build();
        return new Gleba(context, true);
    }

    /** Works in the application's context, with the access that it allows. Closing the session leaves that open. */
    public static Gleba on(Context context) {
        return new Gleba(context, false);
    }

    /** The polyglot context, for whatever this API does not cover. */
    public Context context() {
        return context;
    }

    /** Runs a script, waits for its kernels, and gives its last expression. Its top-level names stay defined. */
    public Value eval(String source) {
        return Bridge.run(() -> context.eval(Bridge.LANGUAGE, source));
    }

    /** Calls a script's top-level function, or a built-in one such as {@code "sum"}. */
    public Value call(String function, Object... arguments) {
        return call(function, Map.of(), arguments);
    }

    /** As {@link #call(String, Object...)}, with named arguments too. */
    public Value call(String function, Map<String, ?> named, Object... arguments) {
        return bridge.call(bridge.find(function), named, arguments);
    }

    /** The kernel that a script of this session has defined under the name. */
    public Kernel kernel(String name) {
        return new Kernel(bridge, bridge.find(name), true);
    }

    /** Compiles or loads a file of CUDA, OpenCL or PTX. */
    public KernelModule module(Path file) {
        return new KernelModule(bridge, bridge.builtin("module", Map.of(), file.toString()));
    }

    /** Compiles source text, in a language such as {@code "cuda"}, {@code "opencl"} or {@code "ptx"}. */
    public KernelModule module(String source, String language) {
        return new KernelModule(bridge, bridge.builtin("module", Map.of("source", source, "lang", language)));
    }

    /**
     * A new buffer with a copy of an array, whose element type and shape it takes.
     *
     * @param array a primitive array, a rectangular array of those, an NIO buffer from its position to its limit, or a
     *     {@link java.lang.foreign.MemorySegment}
     */
    public DeviceBuffer buffer(Object array) {
        return asBuffer(bridge.builtin("buffer", Map.of(), array));
    }

    /**
     * As {@link #buffer(Object)}, with a dtype such as {@code "f32"}. Numbers are converted to it. The bytes of a {@code
     * byte[]}, a {@code ByteBuffer} (in its byte order) or a segment are taken to be elements of it.
     */
    public DeviceBuffer buffer(Object array, String dtype) {
        return asBuffer(bridge.builtin("buffer", Map.of(), array, bridge.find(dtype)));
    }

    /** A new buffer of zeros, with a dtype such as {@code "f32"} or the name of a script's struct. */
    public DeviceBuffer zeros(String dtype, long... shape) {
        return asBuffer(bridge.builtin("zeros", Map.of(), bridge.list(shape), bridge.find(dtype)));
    }

    /** The typed face of a buffer that a script, a call or another language gave. It copies nothing. */
    public DeviceBuffer asBuffer(Value buffer) {
        return new DeviceBuffer(bridge, buffer);
    }

    /** Works in the OpenGL context that is current on this thread, until the result is closed. */
    public OpenGl adoptOpenGl() {
        return new OpenGl(bridge);
    }

    /**
     * A buffer over the application's resource of Direct3D 9, 10 or 11. It needs CUDA on Windows. Any use takes the
     * resource from the application, and {@link #sync} gives it back.
     */
    public DeviceBuffer importDirect3d(int version, long pointer, String dtype, long... shape) {
        Value current = bridge.builtin("context", Map.of());
        return asBuffer(
                bridge.method(current, "import_direct3d", pointer, bridge.list(shape), bridge.find(dtype), version));
    }

    /** Waits for all work in the current device context, and raises a kernel's fault if there was one. */
    public void sync() {
        bridge.method(bridge.builtin("context", Map.of()), "sync");
    }

    /** Closes the context if the session opened it, which frees all its device memory. */
    @Override
    public void close() {
        if (ownsContext) {
            Bridge.run(() -> {
                context.close();
                return context;
            });
        }
    }
}
