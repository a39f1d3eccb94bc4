package org.gleba.stdlib.files;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.function.DoubleSupplier;
import org.gleba.language.values.Strings;

/** A line that says how far a long load is, and that is wiped when the load ends. */
final class Progress implements AutoCloseable {
    private static final Duration REFRESH = Duration.ofMillis(100);
    /** A line that wraps cannot be written over. */
    private static final int MAX_NAME = 40;

    private final OutputStream terminal;
    private final String name;
    private final DoubleSupplier fraction;
    private boolean shown;
    private boolean closed;

    private Progress(OutputStream terminal, String name, DoubleSupplier fraction) {
        this.terminal = terminal;
        this.name = name;
        this.fraction = fraction;
    }

    /** Nothing shows until {@code patience} has passed. */
    static Progress start(OutputStream terminal, String path, DoubleSupplier fraction, Duration patience) {
        String name = path.length() > MAX_NAME ? "..." + path.substring(path.length() - MAX_NAME) : path;
        Progress progress = new Progress(terminal, Strings.quote(name), fraction);
        Thread.ofPlatform().daemon().name("gleba-progress").start(() -> progress.run(patience));
        return progress;
    }

    private synchronized void run(Duration patience) {
        try {
            for (Duration pause = patience; !closed; pause = REFRESH) {
                wait(pause.toMillis());
                if (!closed) {
                    shown = true;
                    write("\rloading " + name + " " + Math.min((int) (100 * fraction.getAsDouble()), 99) + "%");
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
        if (shown) {
            write("\r\033[K");
        }
    }

    private void write(String text) {
        try {
            terminal.write(text.getBytes(StandardCharsets.UTF_8));
            terminal.flush();
        } catch (IOException _) {
            // The load is worth finishing even if the terminal has gone.
            closed = true;
        }
    }
}
