package org.gleba.stdlib.files;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.language.values.Strings;
import org.jspecify.annotations.Nullable;

/** A line that says how far some long work is, and that is wiped when the work ends. */
public final class Progress implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    private static final Duration REFRESH = Duration.ofMillis(100);
    /** A line that wraps cannot be written over. */
    private static final int MAX_NAME = 40;

    private final OutputStream terminal;
    private final Supplier<String> line;
    private boolean shown;
    private boolean closed;

    private Progress(OutputStream terminal, Supplier<String> line) {
        this.terminal = terminal;
        this.line = line;
    }

    /** Null unless standard error is a terminal, in which case the launcher has set the property, and takes escape codes. */
    public static @Nullable Progress onTerminal(Supplier<String> line) {
        return Boolean.getBoolean("gleba.progress") && !"dumb".equals(System.getenv("TERM"))
                ? start(GlebaContext.current().env().err(), line, PATIENCE)
                : null;
    }

    static Supplier<String> loading(String path, DoubleSupplier fraction) {
        String name = path.length() > MAX_NAME ? "..." + path.substring(path.length() - MAX_NAME) : path;
        return () -> "loading " + Strings.quote(name) + " " + Math.min((int) (100 * fraction.getAsDouble()), 99) + "%";
    }

    /** Nothing shows until {@code patience} has passed. */
    static Progress start(OutputStream terminal, Supplier<String> line, Duration patience) {
        Progress progress = new Progress(terminal, line);
        Thread.ofPlatform().daemon().name("gleba-progress").start(() -> progress.run(patience));
        return progress;
    }

    private synchronized void run(Duration patience) {
        try {
            for (Duration pause = patience; !closed; pause = REFRESH) {
                wait(pause.toMillis());
                if (!closed) {
                    shown = true;
                    write("\r" + line.get());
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
            // The work is worth finishing even if the terminal has gone.
            closed = true;
        }
    }
}
