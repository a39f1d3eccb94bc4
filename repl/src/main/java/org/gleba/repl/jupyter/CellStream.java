package org.gleba.repl.jupyter;

import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;

/** A cell's standard output or error. A write may end in the middle of a character. */
final class CellStream extends OutputStream {
    private static final int CHUNK = 8192;

    private final String name;
    private final Broadcast broadcast;
    private final CharsetDecoder decoder =
            StandardCharsets.UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    private final ByteBuffer pending = ByteBuffer.allocate(CHUNK);
    private final CharBuffer text = CharBuffer.allocate(CHUNK);

    CellStream(String name, Broadcast broadcast) {
        this.name = name;
        this.broadcast = broadcast;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        int done = 0;
        while (done < length) {
            int count = Math.min(length - done, pending.remaining());
            pending.put(bytes, offset + done, count).flip();
            decoder.decode(pending, text.clear(), false);
            pending.compact();
            broadcast.print(name, text.flip().toString());
            done += count;
        }
    }
}
