package org.gleba.interop.ir;

import java.util.List;
import java.util.Locale;

/**
 * The scalar dtypes.
 *
 * <p>A value travels as raw <em>bits</em> in a {@code long}: a signed integer is sign-extended; an unsigned one, a
 * bool (0 or 1) and a float's bit pattern are zero-extended.
 */
public enum Scalar implements DType {
    BOOL(1),
    I8(1),
    U8(1),
    I16(2),
    U16(2),
    I32(4),
    U32(4),
    I64(8),
    U64(8),
    F16(2),
    BF16(2),
    F32(4),
    F64(8);

    private final int size;

    Scalar(int size) {
        this.size = size;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int alignment() {
        return size;
    }

    @Override
    public List<Leaf> leaves() {
        return List.of(new Leaf(this, 0));
    }

    public int width() {
        return size * Byte.SIZE;
    }

    public boolean isFloat() {
        return isHalf() || this == F32 || this == F64;
    }

    /** Whether this is a 16-bit float, which the IR stores and converts but does no arithmetic on. */
    public boolean isHalf() {
        return this == F16 || this == BF16;
    }

    public boolean isInteger() {
        return this != BOOL && !isFloat();
    }

    public boolean isSigned() {
        return this == I8 || this == I16 || this == I32 || this == I64;
    }

    /** The unsigned integer type of the same size. */
    public Scalar unsigned() {
        return switch (size) {
            case 1 -> U8;
            case 2 -> U16;
            case 4 -> U32;
            default -> U64;
        };
    }

    /** The bits of this integer type's least value. */
    public long min() {
        return isSigned() ? -1L << (width() - 1) : 0;
    }

    /** The bits of this integer type's greatest value. */
    public long max() {
        return isSigned() ? ~min() : -1L >>> (Long.SIZE - width());
    }

    /** The bits of the value that the low bytes of {@code raw} hold. */
    public long wrap(long raw) {
        int spare = Long.SIZE - width();
        return isSigned() ? raw << spare >> spare : raw << spare >>> spare;
    }

    /** The bits of this float type's nearest value. A 16-bit float is rounded by way of {@code f32}. */
    public long encode(double value) {
        return switch (this) {
            case F64 -> Double.doubleToRawLongBits(value);
            case F32 -> Integer.toUnsignedLong(Float.floatToRawIntBits((float) value));
            case F16 -> Short.toUnsignedLong(Float.floatToFloat16((float) value));
            case BF16 -> bfloat((float) value);
            default -> throw new IllegalStateException(this + " is not a float type");
        };
    }

    /** The value of this float type's bits. */
    public double decode(long bits) {
        return switch (this) {
            case F64 -> Double.longBitsToDouble(bits);
            case F32 -> Float.intBitsToFloat((int) bits);
            case F16 -> Float.float16ToFloat((short) bits);
            case BF16 -> Float.intBitsToFloat((int) bits << 16);
            default -> throw new IllegalStateException(this + " is not a float type");
        };
    }

    /** Converts bits of type {@code from} to this type. This is the definition of {@link Expr.Cast}. */
    public long cast(Scalar from, long bits) {
        if (from.isFloat()) {
            double value = from.decode(bits);
            if (this == BOOL) {
                return value != 0 ? 1 : 0;
            }
            return isFloat() ? encode(value) : saturate(value);
        }
        if (this == BOOL) {
            return bits != 0 ? 1 : 0;
        }
        if (isInteger()) {
            return wrap(bits);
        }
        if (from == U64 && bits < 0) {
            // Keeping the lost bit as a sticky one rounds the doubled half correctly.
            long half = (bits >>> 1) | (bits & 1);
            return encode(2 * nearest(half));
        }
        return encode(nearest(bits));
    }

    private double nearest(long value) {
        if (this == F64) {
            return (double) value;
        }
        return (float) value;
    }

    private long saturate(double value) {
        if (this != U64) {
            return Math.clamp((long) value, min(), max());
        }
        return value >= 0x1p63 ? (long) (value - 0x1p63) | Long.MIN_VALUE : Math.max(0, (long) value);
    }

    private static long bfloat(float value) {
        if (Float.isNaN(value)) {
            return 0x7fc0;
        }
        int bits = Float.floatToRawIntBits(value);
        return Integer.toUnsignedLong(bits + 0x7fff + ((bits >>> 16) & 1)) >>> 16;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
