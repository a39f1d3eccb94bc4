package org.gleba.interop.cuda.code;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** Part of a binary file, in which reading out of bounds means that the file is damaged. */
final class Region {
    private final ByteBuffer bytes;
    private final String format;

    Region(ByteBuffer bytes, String format) {
        this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
        this.format = format;
    }

    int size() {
        return bytes.limit();
    }

    Region part(long offset, long size) {
        return new Region(bytes.slice(index(offset, size), (int) size), format);
    }

    int u8(long offset) {
        return Byte.toUnsignedInt(bytes.get(index(offset, Byte.BYTES)));
    }

    int u16(long offset) {
        return Short.toUnsignedInt(bytes.getShort(index(offset, Short.BYTES)));
    }

    long u32(long offset) {
        return Integer.toUnsignedLong(bytes.getInt(index(offset, Integer.BYTES)));
    }

    long i64(long offset) {
        return bytes.getLong(index(offset, Long.BYTES));
    }

    /** The text up to a zero byte, which must be there. */
    String text(long offset) {
        int length = 0;
        while (u8(offset + length) != 0) {
            length++;
        }
        return part(offset, length).text();
    }

    String text() {
        return StandardCharsets.UTF_8.decode(bytes.duplicate()).toString();
    }

    void require(boolean sound) {
        if (!sound) {
            throw new GlebaError(
                    ErrorKind.VALUE, "the " + format + " is damaged or cut short", "build or copy it again");
        }
    }

    private int index(long offset, long size) {
        require(offset >= 0 && size >= 0 && offset <= size() && size <= size() - offset);
        return (int) offset;
    }
}
