package org.gleba.language.hostdata;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;
import org.gleba.language.values.Bits;

/** Turns a host array's bytes into those of a dtype and back, a piece at a time. */
final class Conversion {
    private static final int RELAY_WORDS = 1 << 15;

    private final HostArray array;
    private final DType dtype;
    /** The type of the numbers in an element, unless the array is raw. */
    private final Scalar number;

    private final int lanes;
    private final boolean sameBytes;

    Conversion(HostArray array, DType dtype) {
        this.array = array;
        this.dtype = dtype;
        boolean raw = array.kind == HostArray.Kind.RAW;
        if (dtype instanceof StructType && !raw) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    array.subject + " holds " + array.type + ", not " + dtype,
                    "a struct goes to and from raw bytes");
        }
        number = dtype.leaves().getFirst().type();
        lanes = dtype instanceof VectorType vector ? vector.lanes() : 1;
        sameBytes = raw || (array.holds(number) && dtype.size() == lanes * number.size());
    }

    /** How many of the array's items make one element. */
    int itemsPerElement() {
        return array.kind == HostArray.Kind.RAW ? dtype.size() : lanes;
    }

    /** Whether every number stays as it is. */
    boolean isExact() {
        return sameBytes || array.holds(number);
    }

    /** Fills a piece of the buffer's bytes. */
    void toDevice(long offset, MemorySegment piece) {
        if (sameBytes) {
            array.storage.read(offset, piece);
            swap(piece, dtype);
            return;
        }
        if (lanes == 3) {
            piece.fill((byte) 0);
        }
        inRuns(offset, piece, (position, items, elements) -> {
            array.storage.read(position, items);
            swap(items, array.type);
            convert(items, elements);
        });
    }

    /** Empties a piece of the buffer's bytes, which it may spoil. The conversion is exact. */
    void toHost(long offset, MemorySegment piece) {
        if (sameBytes) {
            swap(piece, dtype);
            array.storage.write(offset, piece);
            return;
        }
        long unpadded = (long) lanes * number.size();
        inRuns(offset, piece, (position, items, elements) -> {
            for (long i = 0; i < items.byteSize() / unpadded; i++) {
                MemorySegment.copy(elements, i * dtype.size(), items, i * unpadded, unpadded);
            }
            swap(items, array.type);
            array.storage.write(position, items);
        });
    }

    private interface Run {
        /** {@code items} is room for the array's bytes from {@code position} on that match {@code elements}. */
        void move(long position, MemorySegment items, MemorySegment elements);
    }

    private void inRuns(long offset, MemorySegment piece, Run run) {
        long each = (long) lanes * array.type.size();
        long total = piece.byteSize() / dtype.size();
        MemorySegment relay = MemorySegment.ofArray(new long[(int) Math.min(RELAY_WORDS, total * lanes)]);
        long most = relay.byteSize() / each;
        for (long done = 0; done < total; done += most) {
            long count = Math.min(most, total - done);
            run.move(
                    (offset / dtype.size() + done) * each,
                    relay.asSlice(0, count * each),
                    piece.asSlice(done * dtype.size(), count * dtype.size()));
        }
    }

    private void convert(MemorySegment items, MemorySegment elements) {
        Scalar from = array.type;
        int count = (int) (items.byteSize() / from.size());
        if (from == Scalar.F64 && number == Scalar.F32 && lanes != 3) {
            narrow(items, elements, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            long bits = convert(RawBits.read(from, items, (long) i * from.size()));
            long slot = lanes == 3 ? i + i / 3 : i;
            RawBits.write(number, elements, slot * number.size(), bits);
        }
    }

    /** The commonest conversion by far has a loop of its own. */
    private void narrow(MemorySegment doubles, MemorySegment floats, int count) {
        for (int i = 0; i < count; i++) {
            double value = doubles.getAtIndex(JAVA_DOUBLE_UNALIGNED, i);
            if (Math.abs(value) > Float.MAX_VALUE) {
                convert(Double.doubleToRawLongBits(value));
            }
            floats.setAtIndex(JAVA_FLOAT_UNALIGNED, i, (float) value);
        }
    }

    private long convert(long bits) {
        Scalar from = array.type;
        if (array.holds(number)) {
            return bits;
        } else if (!from.isFloat() && number.isFloat() && number != Scalar.F16) {
            return number.cast(from, bits);
        }
        try {
            return Bits.encode(number, Bits.decode(from, bits));
        } catch (GlebaError misfit) {
            throw array.wrongValue("cannot be converted: " + misfit.getMessage(), misfit.hint());
        }
    }

    private void swap(MemorySegment bytes, DType type) {
        if (array.storage.isSwapped()) {
            RawBits.swap(type, bytes);
        }
    }
}
