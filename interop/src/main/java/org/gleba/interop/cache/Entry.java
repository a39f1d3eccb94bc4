package org.gleba.interop.cache;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The file of one compiled kernel. With big-endian 32-bit numbers it holds: {@code GLBK}, the format's version, the
 * number of parts in the key, each part as a length and UTF-8, the code, and a CRC-32C of all that.
 *
 * <p>The whole key is there to be compared, so the file's name needs no strong hash, which would be slow to load.
 */
final class Entry {
    static final String SUFFIX = ".kernel";
    private static final int MAGIC = 0x474c424b;
    private static final int VERSION = 1;

    private final byte[] header;

    Entry(List<String> key) {
        byte[][] parts = new byte[key.size()][];
        int size = 3 * Integer.BYTES;
        for (int i = 0; i < parts.length; i++) {
            parts[i] = key.get(i).getBytes(StandardCharsets.UTF_8);
            size += Integer.BYTES + parts[i].length;
        }
        ByteBuffer bytes =
                ByteBuffer.allocate(size).putInt(MAGIC).putInt(VERSION).putInt(parts.length);
        for (byte[] part : parts) {
            bytes.putInt(part.length).put(part);
        }
        header = new byte[size];
        bytes.get(0, header);
    }

    String fileName() {
        CRC32 other = new CRC32();
        other.update(header);
        HexFormat hex = HexFormat.of();
        return hex.toHexDigits(checksum(header, header.length)) + hex.toHexDigits((int) other.getValue()) + SUFFIX;
    }

    byte[] encode(byte[] code) {
        int end = header.length + code.length;
        byte[] file = new byte[end + Integer.BYTES];
        ByteBuffer.wrap(file).put(header).put(code).putInt(checksum(file, end));
        return file;
    }

    /** Null for a file that is damaged, or has another key or version. */
    byte @Nullable [] decode(byte[] file) {
        int end = file.length - Integer.BYTES;
        boolean sound = end >= header.length
                && Arrays.equals(file, 0, header.length, header, 0, header.length)
                && ByteBuffer.wrap(file).getInt(end) == checksum(file, end);
        return sound ? Arrays.copyOfRange(file, header.length, end) : null;
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, length);
        return (int) checksum.getValue();
    }
}
