package org.gleba.interop.gl.window;

import java.lang.foreign.Arena;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.bindings.Glfw;
import org.gleba.interop.loader.CompilerChatter;
import org.gleba.interop.loader.Drivers;
import org.gleba.interop.loader.Host;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/** The process's GLFW, and the one thread that it allows. It is never terminated, since others may use it too. */
public final class Desktop {
    private static final long IDLE_MILLIS = 50;

    /** The thread starts with the first work. */
    private static final class Runner {
        static final ScheduledExecutorService THREAD = Executors.newSingleThreadScheduledExecutor(
                Thread.ofPlatform().name("gleba-windows").daemon().factory());
    }

    private Desktop() {}

    /** Whether the environment names a display. Asking loads nothing. */
    public static boolean isNamed() {
        return Host.current().family() == Host.Family.WINDOWS || isSet("DISPLAY") || isSet("WAYLAND_DISPLAY");
    }

    private static boolean isSet(String variable) {
        return !System.getenv().getOrDefault(variable, "").isEmpty();
    }

    /** Connects to the display, or gives a {@code device} error. */
    public static void require() {
        if (!isNamed()) {
            throw new GlebaError(
                    ErrorKind.DEVICE,
                    "cannot open a window, as there is no display",
                    "set DISPLAY, or draw on a gl.canvas, which needs none");
        }
        Drivers.GLFW.require();
        run(() -> {
            if (Glfw.glfwInit() == Glfw.GLFW_FALSE) {
                throw failure("cannot open a window, as the display does not answer");
            }
        });
    }

    static void run(Runnable work) {
        await(CompletableFuture.runAsync(work, Runner.THREAD));
    }

    static <T> T call(Supplier<T> work) {
        return await(CompletableFuture.supplyAsync(work, Runner.THREAD));
    }

    /** Waits to the end even if interrupted, since the work may use the caller's native memory. */
    private static <T extends @Nullable Object> T await(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException wrapper) {
            throw wrapper.getCause() instanceof RuntimeException failure ? failure : wrapper;
        }
    }

    /** Does the work now and then, until that is cancelled. */
    static Future<?> repeat(Runnable work) {
        return Runner.THREAD.scheduleWithFixedDelay(work, IDLE_MILLIS, IDLE_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** On the thread: starts the hints for a window. Contexts that share have to agree in these. */
    static void describe(boolean forSession) {
        Glfw.glfwDefaultWindowHints();
        Glfw.glfwWindowHint(Glfw.GLFW_ALPHA_BITS, 0);
        Glfw.glfwWindowHint(Glfw.GLFW_DEPTH_BITS, 0);
        Glfw.glfwWindowHint(Glfw.GLFW_STENCIL_BITS, 0);
        Glfw.glfwWindowHint(Glfw.GLFW_CONTEXT_VERSION_MAJOR, forSession ? 4 : 3);
        if (forSession) {
            Glfw.glfwWindowHint(Glfw.GLFW_CONTEXT_VERSION_MINOR, 5);
            Glfw.glfwWindowHint(Glfw.GLFW_OPENGL_PROFILE, Glfw.GLFW_OPENGL_CORE_PROFILE);
        }
    }

    /** On the thread: a window as the hints describe it, whose context shares the objects of another's, or of none. */
    static long create(int width, int height, String title, long sharing) {
        try (Arena arena = Arena.ofConfined()) {
            long text = arena.allocateFrom(title).address();
            long window = CompilerChatter.without(() -> Glfw.glfwCreateWindow(width, height, text, 0, sharing));
            if (window == 0) {
                throw failure("the display cannot make a window for OpenGL");
            }
            return window;
        }
    }

    /** The hint is GLFW's reason for this thread's last failure. */
    static GlebaError failure(String message) {
        try (Arena arena = Arena.ofConfined()) {
            Slots reason = new Slots(arena, 1);
            Glfw.glfwGetError(reason.address(0));
            return new GlebaError(ErrorKind.DEVICE, message, reason.get(0) == 0 ? null : Slots.text(reason.get(0)));
        }
    }
}
