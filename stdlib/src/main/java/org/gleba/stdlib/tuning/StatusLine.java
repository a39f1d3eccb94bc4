package org.gleba.stdlib.tuning;

import java.time.Duration;
import org.gleba.language.runtime.GlebaContext;
import org.gleba.stdlib.display.Screen;
import org.gleba.stdlib.files.Progress;
import org.jspecify.annotations.Nullable;

/** Says how far a long search is, on a terminal or in a live notebook, and leaves nothing behind. */
final class StatusLine implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(1);
    private static final Duration REFRESH = Duration.ofMillis(100);

    private final @Nullable Screen screen = GlebaContext.current().screen() instanceof Screen own ? own : null;
    private final @Nullable Progress terminal;
    private volatile String text = "";
    private long due = System.nanoTime() + PATIENCE.toNanos();

    StatusLine() {
        terminal = Progress.onTerminal(() -> text + "\033[K");
    }

    void show(String line) {
        text = line;
        if (screen != null && System.nanoTime() - due >= 0) {
            screen.status(line);
            due = System.nanoTime() + REFRESH.toNanos();
        }
    }

    @Override
    public void close() {
        if (terminal != null) {
            terminal.close();
        }
        if (screen != null) {
            screen.status("");
        }
    }
}
