package org.gleba.interop.graphics;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.window.Desktop;
import org.gleba.interop.gl.window.Input;
import org.gleba.interop.gl.window.Screen;
import org.gleba.interop.gl.window.Size;
import org.gleba.interop.gpu.DeviceContext;
import org.gleba.interop.gpu.Graphics;
import org.gleba.interop.gpu.Stream;

/** A canvas that can be presented on the screen, and that follows its window's size. */
public final class Window implements AutoCloseable {
    private static final int MAX_SWAP_INTERVAL = 60;

    /** A longer one would not fit a request to an X server. */
    private static final int MAX_TITLE = 4096;

    private final Graphics graphics;
    private final Settings settings;
    private final Screen screen;
    private final Graphics.Resource resource;
    private volatile Canvas canvas;
    private Input input;
    private String title;
    private long swapInterval;

    /** Without {@code share}, frames pass through the host also where they need not. */
    public record Settings(
            Size size, String title, long swapInterval, boolean resizable, int samples, boolean depth, boolean share) {}

    private Window(Graphics graphics, Settings settings, Canvas canvas) {
        Screen opened = graphics.call(() -> Screen.open(
                graphics.session(), settings.size(), settings.title(), settings.resizable(), settings.share()));
        this.graphics = graphics;
        this.settings = settings;
        this.canvas = canvas;
        screen = opened;
        resource = graphics.track(this, opened::close);
        title = settings.title();
        swapInterval = settings.swapInterval();
        opened.setSwapInterval((int) swapInterval);
        Screen.State state = opened.state();
        input = state.input();
        follow(state.size());
    }

    public static Window open(DeviceContext home, Settings settings) {
        checkTitle(settings.title());
        checkSwapInterval(settings.swapInterval());
        // The canvas comes first, to refuse a size or a number of samples before anything is on the screen.
        Canvas canvas = canvas(home, settings, settings.size());
        try {
            Desktop.require();
            return new Window(home.graphics(), settings, canvas);
        } catch (GlebaError failure) {
            canvas.close();
            throw failure;
        }
    }

    private static void checkTitle(String title) {
        if (title.length() > MAX_TITLE || title.indexOf(0) >= 0) {
            throw new GlebaError(ErrorKind.VALUE, "a window's title can have " + MAX_TITLE + " characters, and no NUL");
        }
    }

    private static void checkSwapInterval(long interval) {
        if (interval < 0 || interval > MAX_SWAP_INTERVAL) {
            throw new GlebaError(
                    ErrorKind.VALUE, "a swap interval must be from 0 to " + MAX_SWAP_INTERVAL + ", not " + interval);
        }
    }

    private static Canvas canvas(DeviceContext home, Settings settings, Size size) {
        return Canvas.create(
                home, Canvas.Settings.plain(size.width(), size.height(), settings.samples(), settings.depth()));
    }

    private Size size() {
        return new Size(canvas.width(), canvas.height());
    }

    private void follow(Size size) {
        if (!size.isEmpty() && !size.equals(size())) {
            Canvas old = canvas;
            canvas = canvas(graphics.context(), settings, size);
            old.close();
        }
    }

    /** A new one takes its place when {@link #present} finds that the size has changed. */
    public Canvas canvas() {
        return canvas;
    }

    /** Shows the canvas, and takes in what the user has done. The context is free while this waits for the screen. */
    public synchronized void present(Stream stream) {
        requireOpen();
        Size size = size();
        canvas.expose(stream, framebuffer -> screen.capture(framebuffer, size));
        if (!screen.isShared()) {
            graphics.countTransfer();
        }
        Screen.State state = screen.present();
        input = state.input();
        follow(state.size());
    }

    /** As it was at the last {@link #present}. */
    public synchronized Input input() {
        return input;
    }

    public boolean isShared() {
        return screen.isShared();
    }

    public synchronized String title() {
        return title;
    }

    public synchronized void setTitle(String title) {
        requireOpen();
        checkTitle(title);
        screen.setTitle(title);
        this.title = title;
    }

    public synchronized long swapInterval() {
        return swapInterval;
    }

    public synchronized void setSwapInterval(long interval) {
        requireOpen();
        checkSwapInterval(interval);
        screen.setSwapInterval((int) interval);
        swapInterval = interval;
    }

    public synchronized void resize(Size size) {
        requireOpen();
        // Making a canvas is what tells whether there can be one.
        canvas(graphics.context(), settings, size).close();
        screen.resize(size);
    }

    /** Whether neither the user nor the script has closed it. */
    public boolean isShowing() {
        return !isClosed() && !screen.isDismissed();
    }

    public boolean isClosed() {
        return resource.isClosed();
    }

    public void requireOpen() {
        if (isClosed()) {
            throw Screen.closedError();
        }
    }

    @Override
    public synchronized void close() {
        resource.close();
        canvas.close();
    }
}
