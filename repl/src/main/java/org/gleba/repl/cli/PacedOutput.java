package org.gleba.repl.cli;

import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Standard output. A script flushes after each line; once it has printed many, that is left to a timer, so that lines
 * still appear as they are printed but do not cost a system call each.
 */
final class PacedOutput extends OutputStream {
    private static final int PROMPT_FLUSHES = 256;
    private static final long PERIOD_NANOS = 20_000_000;

    private final OutputStream buffer;
    private final Consumer<IOException> onFailure;
    private int promptFlushesLeft = PROMPT_FLUSHES;

    PacedOutput(OutputStream target, Consumer<IOException> onFailure) {
        this.buffer = new BufferedOutputStream(target, 1 << 16);
        this.onFailure = onFailure;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            buffer.write(bytes, offset, length);
        } catch (IOException failure) {
            onFailure.accept(failure);
        }
    }

    @Override
    public synchronized void flush() {
        if (promptFlushesLeft > 0) {
            drain();
            if (--promptFlushesLeft == 0) {
                startTimer();
            }
        }
    }

    void drain() {
        try {
            buffer.flush();
        } catch (IOException failure) {
            onFailure.accept(failure);
        }
    }

    /** Wraps another stream so that what it is given comes after all that this one was given. */
    OutputStream before(OutputStream other) {
        return new FilterOutputStream(other) {
            @Override
            public void write(int value) throws IOException {
                drain();
                other.write(value);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                drain();
                other.write(bytes, offset, length);
            }

            @Override
            public void flush() throws IOException {
                drain();
                other.flush();
            }
        };
    }

    private void startTimer() {
        Thread.ofPlatform().daemon().name("gleba-output").start(() -> {
            while (true) {
                LockSupport.parkNanos(PERIOD_NANOS);
                drain();
            }
        });
        // On Ctrl-C the timer gets its turn. Draining here could wait for ever on a reader that has stopped.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> LockSupport.parkNanos(5 * PERIOD_NANOS)));
    }
}
