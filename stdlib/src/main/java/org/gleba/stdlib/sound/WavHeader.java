package org.gleba.stdlib.sound;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.stdlib.io.BadFile;
import org.gleba.stdlib.io.Input;
import org.jspecify.annotations.Nullable;

/** What comes before a WAV file's samples. */
record WavHeader(Encoding encoding, int channels, long rate, long frames) {
    private static final int PCM = 1;
    private static final int FLOAT = 3;
    private static final int EXTENSIBLE = 0xfffe;
    private static final int FORMAT_BYTES = 16;
    private static final int EXTENSIBLE_BYTES = 40;
    private static final int SUBFORMAT_AT = 24;
    private static final long MAX_SIZE = 0xffff_ffffL;
    /** Programs that write to a pipe cannot go back to fill in the length, and leave one of these. */
    private static final Set<Long> OPEN_ENDED = Set.of(MAX_SIZE, 0x7fff_ffffL, 0x7fff_f000L, 0x8000_0000L);

    /** Leaves the input at the first sample. */
    static WavHeader read(Input input) throws IOException {
        String start = new String(input.readNBytes(12), StandardCharsets.ISO_8859_1);
        if (!start.startsWith("RIFF") || !start.endsWith("WAVE")) {
            throw new IOException("it is not a WAV file");
        }
        ByteBuffer format = null;
        while (true) {
            String id = new String(input.take(4).array(), StandardCharsets.ISO_8859_1);
            long size = Integer.toUnsignedLong(input.take(4).getInt());
            if (id.equals("data")) {
                boolean toEnd = OPEN_ENDED.contains(size) && input.hasSize();
                size = toEnd && (size == MAX_SIZE || size > input.remaining()) ? input.remaining() : size;
                input.require(size);
                return describe(format, size);
            }
            long unread = size + size % 2;
            input.require(unread);
            if (id.equals("fmt ")) {
                format = input.take((int) Math.min(size, EXTENSIBLE_BYTES));
                unread -= format.capacity();
            }
            input.skipNBytes(unread);
        }
    }

    private static WavHeader describe(@Nullable ByteBuffer format, long dataBytes) throws IOException {
        if (format == null || format.capacity() < FORMAT_BYTES) {
            throw new IOException("its header is damaged");
        }
        int tag = format.getChar();
        int channels = format.getChar();
        long rate = Integer.toUnsignedLong(format.getInt());
        format.position(format.position() + Integer.BYTES);
        int frameBytes = format.getChar();
        int bits = format.getChar();
        if (tag == EXTENSIBLE && format.capacity() == EXTENSIBLE_BYTES) {
            tag = format.getChar(SUBFORMAT_AT);
        }
        Encoding encoding = encoding(tag, bits);
        if (channels == 0 || rate == 0 || frameBytes != channels * encoding.size()) {
            throw new IOException("its header is damaged");
        }
        if (dataBytes % frameBytes != 0) {
            throw new IOException("it is cut short in the middle of a frame");
        }
        return new WavHeader(encoding, channels, rate, dataBytes / frameBytes);
    }

    private static Encoding encoding(int tag, int bits) throws BadFile {
        int size = Math.ceilDiv(bits, Byte.SIZE);
        for (Encoding encoding : Encoding.values()) {
            if (encoding.size() == size && (encoding.isFloat() ? tag == FLOAT && size >= Float.BYTES : tag == PCM)) {
                return encoding;
            }
        }
        throw new BadFile(
                "its samples are compressed or of an unknown kind (format " + tag + ", " + bits + " bits)",
                "convert it to PCM of 8 to 32 bits, or to floats of 32 or 64");
    }

    long dataBytes() {
        return frames * channels * encoding.size();
    }

    byte[] encode() {
        int frameBytes = channels * encoding.size();
        // Anything but PCM has a longer format chunk, and a chunk with the number of frames.
        ByteBuffer header = ByteBuffer.allocate(encoding.isFloat() ? 58 : 44).order(ByteOrder.LITTLE_ENDIAN);
        long rest = header.capacity() - 8 + dataBytes() + dataBytes() % 2;
        if (rest > MAX_SIZE || rate * frameBytes > MAX_SIZE) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "a WAV file holds at most 4 GiB, in all and for each second",
                    "NPY holds any size");
        }
        header.put(ascii("RIFF")).putInt((int) rest).put(ascii("WAVEfmt "));
        header.putInt(FORMAT_BYTES + (encoding.isFloat() ? 2 : 0));
        header.putChar((char) (encoding.isFloat() ? FLOAT : PCM)).putChar((char) channels);
        header.putInt((int) rate).putInt((int) (rate * frameBytes));
        header.putChar((char) frameBytes).putChar((char) (encoding.size() * Byte.SIZE));
        if (encoding.isFloat()) {
            header.putChar((char) 0).put(ascii("fact")).putInt(Integer.BYTES).putInt((int) frames);
        }
        return header.put(ascii("data")).putInt((int) dataBytes()).array();
    }

    private static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }
}
