package org.gleba.interop.gl.window;

import java.lang.foreign.Arena;
import java.util.concurrent.Future;
import org.gleba.interop.gl.bindings.Glfw;
import org.gleba.interop.loader.Slots;

/** One of GLFW's windows, with its context. It is made and used on the desktop's thread. */
final class NativeWindow {
    private final long handle;
    private final Arena arena = Arena.ofConfined();
    private final Slots pair = new Slots(arena, 2);
    private final Listener listener = new Listener();
    private final Frame frame;
    private final Future<?> upkeep;
    private boolean painted;
    private volatile boolean dismissed;

    NativeWindow(long handle) {
        this.handle = handle;
        listener.listenTo(handle, arena);
        Glfw.glfwMakeContextCurrent(handle);
        frame = new Frame(new Slots(arena, 2));
        upkeep = Desktop.repeat(this::keepUp);
    }

    /** Makes the window's context the current one. */
    Frame frame() {
        if (Glfw.glfwGetCurrentContext() != handle) {
            Glfw.glfwMakeContextCurrent(handle);
        }
        return frame;
    }

    /** Whether the user has closed it. Any thread may ask. */
    boolean isDismissed() {
        return dismissed;
    }

    /** The window answers its user also while the script is busy, or waits at a prompt. */
    private void keepUp() {
        poll();
        if (listener.takeDamage() && painted) {
            show();
        }
    }

    void poll() {
        Glfw.glfwPollEvents();
        if (!dismissed && Glfw.glfwWindowShouldClose(handle) == Glfw.GLFW_TRUE) {
            Glfw.glfwHideWindow(handle);
            dismissed = true;
        }
    }

    void show() {
        painted = true;
        listener.takeDamage();
        // A swap of a window that nobody sees may wait for ever.
        if (!dismissed) {
            Size size = size();
            frame().paint(size.width(), size.height());
            Glfw.glfwSwapBuffers(handle);
        }
    }

    /** In pixels, of which a dense screen has several for each of the window's units. */
    Size size() {
        Glfw.glfwGetFramebufferSize(handle, pair.address(0), pair.address(1));
        return new Size(pair.getInt(0), pair.getInt(1));
    }

    private double density() {
        int pixels = size().width();
        Glfw.glfwGetWindowSize(handle, pair.address(0), pair.address(1));
        return pixels > 0 && pair.getInt(0) > 0 ? pixels / (double) pair.getInt(0) : 1;
    }

    Input takeInput() {
        double density = density();
        Glfw.glfwGetCursorPos(handle, pair.address(0), pair.address(1));
        return listener.take(
                Double.longBitsToDouble(pair.get(0)) * density, Double.longBitsToDouble(pair.get(1)) * density);
    }

    void resize(Size size) {
        Glfw.glfwSetWindowSize(handle, size.width(), size.height());
    }

    void setTitle(String title) {
        try (Arena text = Arena.ofConfined()) {
            Glfw.glfwSetWindowTitle(handle, text.allocateFrom(title).address());
        }
    }

    void setSwapInterval(int interval) {
        frame();
        Glfw.glfwSwapInterval(interval);
    }

    void destroy() {
        upkeep.cancel(false);
        frame().delete();
        Glfw.glfwDestroyWindow(handle);
        arena.close();
    }
}
