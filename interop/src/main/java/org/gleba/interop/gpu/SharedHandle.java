package org.gleba.interop.gpu;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.zip.CRC32;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * The text by which another process opens a buffer or an event: {@code gleba-ipc1.}, then big-endian fields and their
 * CRC-32 in URL-safe Base64. The fields are the process, the driver's key and, for a buffer, the view.
 *
 * @param process tells the sharing process from others
 * @param view null for an event
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares these.
record SharedHandle(long process, byte[] key, @Nullable View view) {
    private static final String FAMILY = "gleba-ipc";
    private static final String PREFIX = FAMILY + "1.";
    private static final int MAX_LENGTH = 1 << 20;
    private static final int SCALAR = 0;
    private static final int VECTOR = 1;
    private static final int STRUCT = 2;

    /** The strides are in elements, and the offset in bytes from the start of the driver's allocation. */
    record View(DType dtype, long[] shape, long[] strides, long offset) {
        /** The half-open range of bytes that it spans. Refuses a view that no buffer could have. */
        long[] span() {
            try {
                long first = offset;
                long end = Math.addExact(offset, dtype.size());
                for (int axis = 0; axis < shape.length; axis++) {
                    long travel = Math.multiplyExact(shape[axis] - 1, Math.multiplyExact(strides[axis], dtype.size()));
                    first = Math.addExact(first, Math.min(travel, 0));
                    end = Math.addExact(end, Math.max(travel, 0));
                }
                long bytes = Math.multiplyExact(Shapes.checkedSize(shape), dtype.size());
                if (first < 0 || bytes == 0 || bytes > end - first || offset % dtype.alignment() != 0) {
                    throw damaged();
                }
                return new long[] {first, end};
            } catch (ArithmeticException | GlebaError impossible) {
                throw damaged();
            }
        }
    }

    String encode() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeLong(process);
            out.writeByte(key.length);
            out.write(key);
            out.writeBoolean(view != null);
            if (view != null) {
                write(out, view.dtype);
                out.writeLong(view.offset);
                out.writeByte(view.shape.length);
                for (int axis = 0; axis < view.shape.length; axis++) {
                    out.writeLong(view.shape[axis]);
                    out.writeLong(view.strides[axis]);
                }
            }
            out.writeInt(checksum(bytes.toByteArray(), bytes.size()));
        } catch (IOException longName) {
            throw new GlebaError(ErrorKind.VALUE, "a name in the buffer's dtype is too long to share");
        }
        return PREFIX + Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.toByteArray());
    }

    private static void write(DataOutputStream out, DType dtype) throws IOException {
        switch (dtype) {
            case Scalar scalar -> {
                out.writeByte(SCALAR);
                out.writeUTF(scalar.toString());
            }
            case VectorType vector -> {
                out.writeByte(VECTOR);
                out.writeUTF(vector.element().toString());
                out.writeByte(vector.lanes());
            }
            case StructType struct -> {
                out.writeByte(STRUCT);
                out.writeUTF(struct.name());
                out.writeShort(struct.fields().size());
                for (StructType.Field field : struct.fields()) {
                    out.writeUTF(field.name());
                    write(out, field.type());
                }
            }
        }
    }

    /** Space round the text is ignored. */
    static SharedHandle decode(String given) {
        String text = given.strip();
        if (!text.startsWith(FAMILY) || text.length() > MAX_LENGTH) {
            throw new GlebaError(
                    ErrorKind.VALUE, "this text is not a handle", "a buffer's or an event's .share() gives one");
        }
        if (!text.startsWith(PREFIX)) {
            throw new GlebaError(
                    ErrorKind.VALUE,
                    "the handle is of a format that this version of Gleba does not know",
                    "use the same version in both processes");
        }
        try {
            byte[] bytes = Base64.getUrlDecoder().decode(text.substring(PREFIX.length()));
            int length = bytes.length - Integer.BYTES;
            if (length < 0 || ByteBuffer.wrap(bytes).getInt(length) != checksum(bytes, length)) {
                throw damaged();
            }
            return read(new DataInputStream(new ByteArrayInputStream(bytes, 0, length)));
        } catch (IOException | IllegalArgumentException | GlebaError unreadable) {
            throw damaged();
        }
    }

    private static SharedHandle read(DataInputStream in) throws IOException {
        long process = in.readLong();
        byte[] key = new byte[in.readUnsignedByte()];
        in.readFully(key);
        View view = in.readBoolean() ? readView(in) : null;
        if (in.available() > 0) {
            throw damaged();
        }
        return new SharedHandle(process, key, view);
    }

    private static View readView(DataInputStream in) throws IOException {
        DType dtype = readType(in, 0);
        long offset = in.readLong();
        long[] shape = new long[in.readUnsignedByte()];
        long[] strides = new long[shape.length];
        for (int axis = 0; axis < shape.length; axis++) {
            shape[axis] = in.readLong();
            strides[axis] = in.readLong();
        }
        View view = new View(dtype, shape, strides, offset);
        view.span();
        return view;
    }

    private static DType readType(DataInputStream in, int depth) throws IOException {
        int form = in.readByte();
        String name = in.readUTF();
        if (form == SCALAR || form == VECTOR) {
            for (Scalar scalar : Scalar.values()) {
                if (scalar.toString().equals(name)) {
                    return form == SCALAR ? scalar : new VectorType(scalar, in.readByte());
                }
            }
        } else if (form == STRUCT && depth <= StructType.MAX_DEPTH) {
            SequencedMap<String, DType> members = new LinkedHashMap<>();
            for (int left = in.readUnsignedShort(); left > 0; left--) {
                members.put(identifier(in.readUTF()), readType(in, depth + 1));
            }
            return StructType.of(identifier(name), members);
        }
        throw damaged();
    }

    /** A struct's names may reach generated source. */
    private static String identifier(String name) {
        if (name.isEmpty() || !name.codePoints().allMatch(c -> c == '_' || Character.isLetterOrDigit(c))) {
            throw damaged();
        }
        return name;
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    static GlebaError damaged() {
        return new GlebaError(ErrorKind.VALUE, "the handle is damaged", "pass the whole text that .share() gave");
    }
}
