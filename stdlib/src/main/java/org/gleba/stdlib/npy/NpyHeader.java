package org.gleba.stdlib.npy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.Shapes;
import org.gleba.stdlib.io.Input;

/** What comes before an NPY file's elements. */
@SuppressWarnings("ArrayRecordComponent") // Headers are never compared.
record NpyHeader(Layout layout, long[] shape, boolean fortranOrder) {
    private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
    private static final int MAX_BYTES = 1 << 20;
    private static final int ALIGNMENT = 64;

    /** Also checks that the file holds all that the header claims. */
    static NpyHeader read(Input input) throws IOException {
        if (!Arrays.equals(input.readNBytes(MAGIC.length), MAGIC)) {
            throw new IOException("it is not an NPY file");
        }
        int version = Byte.toUnsignedInt(input.take(2).get());
        if (version < 1 || version > 3) {
            throw new IOException("it has version " + version + " of the NPY format, not 1, 2 or 3");
        }
        int length = version == 1 ? input.take(2).getChar() : input.take(4).getInt();
        if (length < 0 || length > MAX_BYTES) {
            throw Literal.damaged();
        }
        String text = new String(
                input.take(length).array(), version == 3 ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1);
        Map<?, ?> entries = Literal.as(Map.class, Literal.parse(text));
        Layout layout = DescrReader.read(entries.get("descr"));
        long[] shape = shape(Literal.as(List.class, entries.get("shape")));
        input.require(bytes(shape, layout.size()));
        return new NpyHeader(layout, shape, Literal.as(Boolean.class, entries.get("fortran_order")));
    }

    private static long[] shape(List<?> extents) throws IOException {
        if (extents.size() > Shapes.MAX_RANK) {
            throw new IOException("it has " + extents.size() + " axes, and a buffer at most " + Shapes.MAX_RANK);
        }
        long[] shape = new long[extents.size()];
        for (int axis = 0; axis < shape.length; axis++) {
            shape[axis] = Literal.as(Long.class, extents.get(axis));
        }
        return shape;
    }

    private static long bytes(long[] shape, int elementSize) throws IOException {
        try {
            return Math.multiplyExact(Shapes.checkedSize(shape), elementSize);
        } catch (GlebaError | ArithmeticException _) {
            throw new IOException("its header claims the shape " + Shapes.describe(shape) + ", which no file holds");
        }
    }

    /** In the oldest version that has room for it. */
    static byte[] encode(String descr, long[] shape) {
        StringJoiner extents = new StringJoiner(", ", "(", shape.length == 1 ? ",)" : ")");
        for (long extent : shape) {
            extents.add(Long.toString(extent));
        }
        String text = "{'descr': " + descr + ", 'fortran_order': False, 'shape': " + extents + ", }";
        boolean small = text.length() + ALIGNMENT <= Character.MAX_VALUE;
        int start = MAGIC.length + (small ? 4 : 6);
        int length = Math.ceilDiv(start + text.length() + 1, ALIGNMENT) * ALIGNMENT - start;
        ByteBuffer header = ByteBuffer.allocate(start + length).order(ByteOrder.LITTLE_ENDIAN);
        header.put(MAGIC).put((byte) (small ? 1 : 2)).put((byte) 0);
        if (small) {
            header.putChar((char) length);
        } else {
            header.putInt(length);
        }
        String padded = text + " ".repeat(length - text.length() - 1) + "\n";
        return header.put(padded.getBytes(StandardCharsets.US_ASCII)).array();
    }
}
