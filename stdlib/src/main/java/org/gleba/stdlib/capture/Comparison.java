package org.gleba.stdlib.capture;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.gleba.interop.gpu.Buffer;
import org.gleba.interop.gpu.Transfers;
import org.gleba.interop.gpu.Views;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;
import org.gleba.language.values.Bits;
import org.gleba.language.values.Errors;
import org.gleba.language.values.FloatText;
import org.gleba.language.values.Printer;
import org.jspecify.annotations.Nullable;

/** Compares two views of the same shape element by element, a piece at a time. */
final class Comparison {
    private static final int PIECE_BYTES = 4 << 20;

    private final double rtol;
    private final double atol;
    private final DType dtype;
    private final long[] shape;
    private long seen;
    private long differing;
    private String first = "";

    private Comparison(Buffer form, double rtol, double atol) {
        this.rtol = rtol;
        this.atol = atol;
        dtype = form.dtype();
        shape = form.shape();
    }

    /** Reads like "differs at [2]: ..."; null if they agree. */
    static @Nullable String mismatch(Buffer got, Buffer wanted, double rtol, double atol) {
        Comparison comparison = new Comparison(distinct(got), rtol, atol);
        comparison.compare(distinct(got), distinct(wanted));
        return comparison.differing == 0
                ? null
                : comparison.first + " (" + comparison.differing + " of " + Errors.count(comparison.seen, "element")
                        + ")";
    }

    private static Buffer distinct(Buffer view) {
        Buffer cut = view;
        for (int axis = 0; axis < view.rank(); axis++) {
            cut = view.stride(axis) == 0 ? Views.range(cut, axis, 0, 1) : cut;
        }
        return cut;
    }

    private void compare(Buffer got, Buffer wanted) {
        if (got.bytes() > PIECE_BYTES) {
            int axis = 0;
            while (got.extent(axis) == 1) {
                axis++;
            }
            long half = got.extent(axis) / 2;
            long rest = got.extent(axis) - half;
            compare(Views.range(got, axis, 0, half), Views.range(wanted, axis, 0, half));
            compare(Views.range(got, axis, half, rest), Views.range(wanted, axis, half, rest));
            return;
        }
        ByteBuffer gotBytes = download(got);
        ByteBuffer wantedBytes = download(wanted);
        List<DType.Leaf> leaves = dtype.leaves();
        for (int at = 0; at < gotBytes.limit(); at += dtype.size(), seen++) {
            for (int part = 0; part < leaves.size(); part++) {
                Scalar type = leaves.get(part).type();
                long a = bits(gotBytes, at + leaves.get(part).offset(), type);
                long b = bits(wantedBytes, at + leaves.get(part).offset(), type);
                if (!agree(type, a, b)) {
                    if (differing++ == 0) {
                        first = "differs" + place(seen) + partName(dtype, part) + ": got " + text(type, a)
                                + ", but the capture has " + text(type, b);
                    }
                    break;
                }
            }
        }
    }

    private static ByteBuffer download(Buffer view) {
        byte[] bytes = new byte[(int) view.bytes()];
        Transfers.download(view, MemorySegment.ofArray(bytes));
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static long bits(ByteBuffer bytes, int at, Scalar type) {
        return type.wrap(
                switch (type.size()) {
                    case 1 -> bytes.get(at);
                    case 2 -> bytes.getShort(at);
                    case 4 -> bytes.getInt(at);
                    default -> bytes.getLong(at);
                });
    }

    private boolean agree(Scalar type, long gotBits, long wantedBits) {
        if (gotBits == wantedBits || !type.isFloat()) {
            return gotBits == wantedBits;
        }
        double got = type.decode(gotBits);
        double wanted = type.decode(wantedBits);
        if (!Double.isFinite(got) || !Double.isFinite(wanted)) {
            return Double.isNaN(got) && Double.isNaN(wanted);
        }
        return Math.abs(got - wanted) <= atol + rtol * Math.abs(wanted);
    }

    private String place(long element) {
        long[] index = new long[shape.length];
        long rest = element;
        for (int axis = shape.length - 1; axis >= 0; axis--) {
            index[axis] = rest % shape[axis];
            rest /= shape[axis];
        }
        return " at " + Arrays.toString(index);
    }

    private static String partName(DType type, int leaf) {
        if (type instanceof StructType struct) {
            StructType.Field field = struct.fields().stream()
                    .filter(candidate -> candidate.firstLeaf() <= leaf)
                    .toList()
                    .getLast();
            return "." + field.name() + partName(field.type(), leaf - field.firstLeaf());
        }
        return type instanceof VectorType ? "[" + leaf + "]" : "";
    }

    private static String text(Scalar type, long bits) {
        return type.isFloat() ? FloatText.shortest(type.decode(bits), type) : Printer.repr(Bits.decode(type, bits));
    }
}
