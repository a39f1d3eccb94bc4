package org.gleba.repl.notebook;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Collects what a cell prints and shows, in order. Any thread may print. */
final class Recorder {
    private static final int MOST_MEBIBYTES = 16;

    private final List<CellOutput> outputs = new ArrayList<>();
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private String pendingStream = "";
    private long printed;

    OutputStream stream(String name) {
        return new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                print(name, bytes, offset, length);
            }
        };
    }

    private synchronized void print(String stream, byte[] bytes, int offset, int length) {
        int room = Math.clamp((MOST_MEBIBYTES << 20) - printed, 0, length);
        if (room > 0) {
            if (!stream.equals(pendingStream)) {
                endText();
                pendingStream = stream;
            }
            pending.write(bytes, offset, room);
        }
        printed += length;
    }

    private void endText() {
        if (pending.size() > 0) {
            outputs.add(new CellOutput.Printed(pendingStream, pending.toString(StandardCharsets.UTF_8)));
            pending.reset();
        }
    }

    synchronized void add(CellOutput output) {
        endText();
        outputs.add(output);
    }

    /** All since the last call. */
    synchronized List<CellOutput> take() {
        endText();
        if (printed > MOST_MEBIBYTES << 20) {
            outputs.add(new CellOutput.Printed(
                    "stderr", "only the first " + MOST_MEBIBYTES + " MiB that a cell prints are kept\n"));
        }
        List<CellOutput> taken = new ArrayList<>(outputs);
        outputs.clear();
        printed = 0;
        return taken;
    }
}
