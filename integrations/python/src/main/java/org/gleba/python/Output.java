package org.gleba.python;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Sends a script's output to {@code sys.stdout} or {@code sys.stderr}, where a notebook or a test looks for it. */
final class Output extends OutputStream {
    private final Python python;
    private final String stream;
    private final Runnable onStop;

    Output(Python python, String stream, Runnable onStop) {
        this.python = python;
        this.stream = stream;
        this.onStop = onStop;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    /** Gleba writes whole characters. */
    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        String text = new String(bytes, offset, length, StandardCharsets.UTF_8);
        try {
            if (python.askUnlessStopped("write", List.of(stream, text)) != null) {
                return;
            }
        } catch (PythonException raised) {
            throw new IOException(raised.getMessage(), raised);
        }
        onStop.run();
        throw new IOException("Python is stopping the call");
    }
}
