package org.gleba.interop.gl.window;

import java.util.function.LongFunction;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.CurrentContext;
import org.gleba.interop.gl.base.EglDevice;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.base.NativeContext;
import org.gleba.interop.gl.bindings.Egl;
import org.gleba.interop.gl.bindings.Glfw;
import org.gleba.interop.loader.Drivers;
import org.gleba.interop.loader.Host;
import org.jspecify.annotations.Nullable;

/** The context of a window that is never shown. Only such a context can share its objects with GLFW's windows. */
public final class DesktopContext implements NativeContext {
    private final long window;
    private final NativeContext current;

    private DesktopContext() {
        window = Desktop.call(() -> {
            describe();
            Glfw.glfwWindowHint(Glfw.GLFW_VISIBLE, Glfw.GLFW_FALSE);
            return Desktop.create(1, 1, "Gleba", 0);
        });
        if (usesEgl()) {
            Egl.eglBindAPI(Egl.EGL_OPENGL_API);
        }
        Glfw.glfwMakeContextCurrent(window);
        NativeContext found = CurrentContext.find();
        if (found == null) {
            GlebaError failure = Desktop.failure("cannot use the display's OpenGL context");
            Desktop.run(() -> Glfw.glfwDestroyWindow(window));
            throw failure;
        }
        current = found;
    }

    /** A session on the GPU that drives the display, or a {@code device} error. */
    public static GlSession open() {
        Desktop.require();
        return GlSession.start(DesktopContext::new);
    }

    /** Null in the place of that error. */
    public static @Nullable GlSession tryToOpen() {
        if (!Desktop.isNamed()) {
            return null;
        }
        try {
            return open();
        } catch (GlebaError _) {
            // Only a window needs the display, and opening one gives the reason.
            return null;
        }
    }

    /** On the desktop's thread: the hints of this context, and of those that share with it. */
    static void describe() {
        Desktop.describe(true);
        Glfw.glfwWindowHint(
                Glfw.GLFW_CONTEXT_CREATION_API, usesEgl() ? Glfw.GLFW_EGL_CONTEXT_API : Glfw.GLFW_NATIVE_CONTEXT_API);
    }

    /** Elsewhere it is GLX or WGL. An EGL on Windows is some application's own, and has only OpenGL ES. */
    private static boolean usesEgl() {
        return Host.current().family() != Host.Family.WINDOWS
                && Drivers.EGL.finding().found()
                && !(EglDevice.listed().isEmpty() && EglDevice.surfaceless().isEmpty());
    }

    /** On the session's thread. Some drivers share only with a context that is current nowhere. */
    <T> T whileReleased(LongFunction<T> share) {
        Glfw.glfwMakeContextCurrent(0);
        try {
            return share.apply(window);
        } finally {
            Glfw.glfwMakeContextCurrent(window);
        }
    }

    @Override
    public Api api() {
        return current.api();
    }

    @Override
    public long display() {
        return current.display();
    }

    @Override
    public long handle() {
        return current.handle();
    }

    @Override
    public void destroy() {
        Glfw.glfwMakeContextCurrent(0);
        Desktop.run(() -> Glfw.glfwDestroyWindow(window));
    }
}
