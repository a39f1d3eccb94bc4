package org.gleba.interop.gl.window;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.Supplier;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.gl.bindings.GlWindows;
import org.gleba.interop.gl.bindings.Glfw;

/**
 * A window that shows a session's pictures. A picture goes into a texture that both contexts share if the session's is
 * a {@link DesktopContext}, and else through the host. One thread at a time may use it.
 */
public final class Screen {
    private static final int PIXEL_BYTES = 4;

    private final NativeWindow window;
    private final boolean shared;
    private Size size = new Size(0, 0);
    private MemorySegment pixels = MemorySegment.NULL;
    private boolean closed;
    private int texture;
    /** Marks the last work on the shared texture, for which the other context's next has to wait; or 0. */
    private long fence;

    /** The window's size and its user's doings, as they are after a frame. */
    public record State(Size size, Input input) {}

    private Screen(Size size, String title, boolean resizable, long sharing) {
        shared = sharing != 0;
        window = Desktop.call(() -> {
            if (sharing != 0) {
                DesktopContext.describe();
            } else {
                Desktop.describe(false);
            }
            Glfw.glfwWindowHint(Glfw.GLFW_RESIZABLE, resizable ? Glfw.GLFW_TRUE : Glfw.GLFW_FALSE);
            return new NativeWindow(Desktop.create(size.width(), size.height(), title, sharing));
        });
    }

    /** On the session's thread, after {@link Desktop#require}. */
    public static Screen open(GlSession session, Size size, String title, boolean resizable, boolean share) {
        return share && session.nativeContext() instanceof DesktopContext context
                ? context.whileReleased(sharing -> new Screen(size, title, resizable, sharing))
                : new Screen(size, title, resizable, 0);
    }

    public boolean isShared() {
        return shared;
    }

    /** Whether the user has closed the window. Any thread may ask. */
    public boolean isDismissed() {
        return window.isDismissed();
    }

    /** On the session's thread: takes the next picture from a framebuffer. */
    public void capture(int framebuffer, Size extent) {
        if (!extent.equals(size)) {
            makeRoom(extent);
        }
        GlWindows.glBindFramebuffer(GlWindows.GL_READ_FRAMEBUFFER, framebuffer);
        if (shared) {
            awaitFence();
            GlWindows.glCopyTextureSubImage2D(texture, 0, 0, 0, 0, 0, size.width(), size.height());
            setFence();
        } else {
            GlWindows.glReadPixels(
                    0, 0, size.width(), size.height(), Gl.GL_RGBA, Gl.GL_UNSIGNED_BYTE, pixels.address());
        }
    }

    private void makeRoom(Size extent) {
        if (shared) {
            texture = call(() -> {
                Frame frame = window.frame();
                frame.replace(extent.width(), extent.height(), 0);
                Gl.glFinish();
                return frame.texture();
            });
            // Binding it is what shows this context the new storage.
            GlWindows.glBindTexture(Gl.GL_TEXTURE_2D, texture);
            GlWindows.glBindTexture(Gl.GL_TEXTURE_2D, 0);
        } else {
            pixels = Arena.ofAuto().allocate((long) extent.width() * extent.height() * PIXEL_BYTES, PIXEL_BYTES);
        }
        size = extent;
    }

    /** Shows the picture that was last captured, which waits for the swap interval. */
    public State present() {
        return call(() -> {
            Frame frame = window.frame();
            if (shared) {
                awaitFence();
                window.show();
                setFence();
            } else {
                frame.replace(size.width(), size.height(), pixels.address());
                window.show();
            }
            window.poll();
            return new State(window.size(), window.takeInput());
        });
    }

    private void setFence() {
        fence = GlWindows.glFenceSync(GlWindows.GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        Gl.glFlush();
    }

    /** The GPU waits, not the host. */
    private void awaitFence() {
        if (fence != 0) {
            GlWindows.glWaitSync(fence, 0, GlWindows.GL_TIMEOUT_IGNORED);
            GlWindows.glDeleteSync(fence);
            fence = 0;
        }
    }

    /** As {@link #present} gives it, without a picture. */
    public State state() {
        return call(() -> new State(window.size(), window.takeInput()));
    }

    /** The window manager may take a while, or refuse. */
    public void resize(Size extent) {
        run(() -> window.resize(extent));
    }

    public void setTitle(String title) {
        run(() -> window.setTitle(title));
    }

    public void setSwapInterval(int interval) {
        run(() -> window.setSwapInterval(interval));
    }

    /** Another thread may close the window's context at any time. */
    private <T> T call(Supplier<T> work) {
        return Desktop.call(() -> {
            if (closed) {
                throw closedError();
            }
            return work.get();
        });
    }

    private void run(Runnable work) {
        call(() -> {
            work.run();
            return this;
        });
    }

    public static GlebaError closedError() {
        return new GlebaError(ErrorKind.CLOSED, "the window is closed");
    }

    public void close() {
        run(() -> {
            closed = true;
            window.frame();
            awaitFence();
            window.destroy();
        });
    }
}
