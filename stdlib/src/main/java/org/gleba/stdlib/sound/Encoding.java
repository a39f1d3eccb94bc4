package org.gleba.stdlib.sound;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.stdlib.io.Recoder;
import org.gleba.stdlib.io.ScalarBytes;

/** How a sample is stored. Its level runs from -1 to 1, which an integer's whole range stands for. */
enum Encoding {
    PCM_8(Scalar.U8, 1),
    PCM_16(Scalar.I16, 2),
    PCM_24(Scalar.I32, 3),
    PCM_32(Scalar.I32, 4),
    F16(Scalar.F16, 2),
    BF16(Scalar.BF16, 2),
    F32(Scalar.F32, 4),
    F64(Scalar.F64, 8);

    private final Scalar dtype;
    private final int size;
    private final long fullScale;

    Encoding(Scalar dtype, int size) {
        this.dtype = dtype;
        this.size = size;
        this.fullScale = 1L << (dtype.width() - 1);
    }

    static Encoding of(DType dtype) {
        for (Encoding encoding : values()) {
            if (encoding.dtype == dtype && encoding.size == dtype.size()) {
                return encoding;
            }
        }
        throw new GlebaError(
                ErrorKind.TYPE,
                "sound samples cannot be " + dtype,
                "use floats from -1 to 1, or the whole range of u8, i16 or i32");
    }

    int size() {
        return size;
    }

    boolean isFloat() {
        return dtype.isFloat();
    }

    /** Any encoding but 24-bit PCM can be the target. */
    Recoder to(Encoding target) {
        return new Recoder(size, target.size) {
            @Override
            protected void recode(MemorySegment from, MemorySegment into, int count) {
                for (long at = 0; at < count; at++) {
                    ScalarBytes.put(into, at * target.size, target.dtype, target.bits(level(from, at * size)));
                }
            }
        };
    }

    private double level(MemorySegment bytes, long offset) {
        long bits = this == PCM_24
                ? ((long) bytes.get(JAVA_BYTE, offset + 2) << 24) | (ScalarBytes.get(bytes, offset, Scalar.U16) << 8)
                : ScalarBytes.get(bytes, offset, dtype);
        return isFloat() ? dtype.decode(bits) : (double) (bits - silence()) / fullScale;
    }

    private long bits(double level) {
        // Rounding makes NaN 0.
        return isFloat()
                ? dtype.encode(level)
                : Math.clamp(Math.round(level * fullScale), -fullScale, fullScale - 1) + silence();
    }

    private long silence() {
        return this == PCM_8 ? fullScale : 0;
    }
}
