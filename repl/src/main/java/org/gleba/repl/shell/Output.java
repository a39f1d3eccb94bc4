package org.gleba.repl.shell;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** Standard output and error, which share a screen. It knows whether the cursor is at the start of a line. */
final class Output {
    private final OutputStream out;
    private final OutputStream err;
    private volatile boolean midLine;

    Output(OutputStream out, OutputStream err) {
        this.out = new Watched(out);
        this.err = new Watched(err);
    }

    OutputStream out() {
        return out;
    }

    OutputStream err() {
        return err;
    }

    void line(String text) {
        lines(text + "\n");
    }

    /** The text ends in a line break. */
    void lines(String text) {
        finishLine();
        write(out, text);
    }

    void error(String text) {
        finishLine();
        write(err, text + "\n");
    }

    /** The Enter that answers it ends the line. */
    void prompt(String text) {
        write(out, text);
        midLine = false;
    }

    /** For the "^C" that the terminal itself has written. */
    void assumeMidLine() {
        midLine = true;
    }

    void finishLine() {
        write(out, midLine ? "\n" : "");
    }

    private void write(OutputStream stream, String text) {
        try {
            stream.write(text.getBytes(StandardCharsets.UTF_8));
            out.flush();
            // Standard output may leave its flushing to a timer, but never lets standard error overtake it.
            err.flush();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private final class Watched extends FilterOutputStream {
        Watched(OutputStream target) {
            super(target);
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (length > 0) {
                out.write(bytes, offset, length);
                midLine = bytes[offset + length - 1] != '\n';
            }
        }
    }
}
