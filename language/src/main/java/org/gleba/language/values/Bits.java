package org.gleba.language.values;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import java.math.BigInteger;
import java.util.Arrays;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;
import org.jspecify.annotations.Nullable;

/** Converts between host values and the raw bits (see {@link Scalar}) of a dtype's leaves. */
public final class Bits {
    private Bits() {}

    /** A number that does not fit is a {@code value} error, and another kind of value a {@code type} error. */
    public static long encode(Scalar type, Object value) {
        if (value instanceof Double real) {
            if (type == Scalar.F64) {
                return Double.doubleToRawLongBits(real);
            }
            if (type == Scalar.F32 && Math.abs(real) <= Float.MAX_VALUE) {
                return Integer.toUnsignedLong(Float.floatToRawIntBits((float) (double) real));
            }
        } else if (value instanceof Long boxed) {
            long integer = boxed;
            if (type == Scalar.F32) {
                return Integer.toUnsignedLong(Float.floatToRawIntBits((float) integer));
            }
            if (type.isInteger() && type.wrap(integer) == integer && (integer >= 0 || type.isSigned())) {
                return integer;
            }
        }
        return encodeAny(type, value);
    }

    @TruffleBoundary
    private static long encodeAny(Scalar type, Object value) {
        Object number = Numbers.of(value);
        if (number == null) {
            throw wrongKind(type, value);
        }
        if (type.isFloat()) {
            double real = number instanceof BigInt big ? big.value().doubleValue() : Numbers.toDouble(number);
            long bits = type.encode(real);
            if (Double.isInfinite(type.decode(bits)) && !(number instanceof Double && Double.isInfinite(real))) {
                throw misfit(type, value, null);
            }
            return bits;
        }
        if (number instanceof Double real) {
            if (!Double.isFinite(real) || real != Math.rint(real)) {
                throw misfit(type, value, "cast it with " + type + "(x)");
            }
            number = Numbers.truncate(real);
        }
        Object least = type == Scalar.BOOL ? (Object) 0L : decode(type, type.min());
        Object greatest = type == Scalar.BOOL ? (Object) 1L : decode(type, type.max());
        if (Numbers.compare(number, least) < 0 || Numbers.compare(number, greatest) > 0) {
            throw misfit(type, value, type + " runs from " + least + " to " + greatest);
        }
        return Numbers.toBig(number).longValue();
    }

    /** Writes the leaves from {@code offset} on. A vector or struct may also be given as a list of its parts. */
    @TruffleBoundary
    public static void encode(DType type, Object value, long[] leaves, int offset) {
        if (type instanceof Scalar scalar) {
            leaves[offset] = encode(scalar, value);
        } else if (value instanceof Composite composite && composite.type().equals(type)) {
            composite.copyLeaves(leaves, offset);
        } else if (Foreign.plain(value) instanceof ListValue list) {
            encodeParts(type, list, leaves, offset);
        } else if (type instanceof VectorType vector && Numbers.of(value) != null) {
            Arrays.fill(leaves, offset, offset + vector.lanes(), encode(vector.element(), value));
        } else {
            throw wrongKind(type, value);
        }
    }

    private static void encodeParts(DType type, ListValue parts, long[] leaves, int offset) {
        int count = type instanceof StructType struct ? struct.fields().size() : leafCount(type);
        if (parts.size() != count) {
            throw Errors.type(type + " takes " + Errors.count(count, "value") + ", not " + parts.size());
        }
        for (int i = 0; i < count; i++) {
            if (type instanceof StructType struct) {
                StructType.Field field = struct.fields().get(i);
                encode(field.type(), parts.get(i), leaves, offset + field.firstLeaf());
            } else {
                leaves[offset + i] = encode(((VectorType) type).element(), parts.get(i));
            }
        }
    }

    /** The leaves of one value, in a new array. */
    @TruffleBoundary
    public static long[] leaves(DType type, Object value) {
        long[] leaves = new long[leafCount(type)];
        encode(type, value, leaves, 0);
        return leaves;
    }

    public static Object decode(Scalar type, long bits) {
        if (type == Scalar.BOOL) {
            return bits != 0;
        }
        if (type.isFloat()) {
            return decodeFloat(type, bits);
        }
        return type == Scalar.U64 && bits < 0 ? unsigned(bits) : (Object) bits;
    }

    @TruffleBoundary
    private static double decodeFloat(Scalar type, long bits) {
        return type.decode(bits);
    }

    @TruffleBoundary
    private static Object unsigned(long bits) {
        return BigInt.of(BigInteger.valueOf(bits & Long.MAX_VALUE).setBit(Long.SIZE - 1));
    }

    /** The value whose leaves start at {@code offset}. */
    @TruffleBoundary
    public static Object decode(DType type, long[] leaves, int offset) {
        return switch (type) {
            case Scalar scalar -> decode(scalar, leaves[offset]);
            case VectorType vector ->
                new VectorValue(vector, Arrays.copyOfRange(leaves, offset, offset + vector.lanes()));
            case StructType struct ->
                new StructValue(struct, Arrays.copyOfRange(leaves, offset, offset + leafCount(struct)));
        };
    }

    /** An explicit cast such as {@code i32(x)}: a float truncates and saturates, as on a device, but an int must fit. */
    @TruffleBoundary
    public static long cast(Scalar type, Object value) {
        Object number = Numbers.read(value);
        if (number == null) {
            throw wrongKind(type, value);
        }
        if (number instanceof Double real) {
            return type.cast(Scalar.F64, Double.doubleToRawLongBits(real));
        }
        return type == Scalar.BOOL ? Numbers.toBig(number).abs().signum() : encode(type, number);
    }

    public static int leafCount(DType type) {
        return type instanceof VectorType vector
                ? vector.lanes()
                : type.leaves().size();
    }

    private static GlebaError wrongKind(DType type, Object value) {
        return Errors.type("cannot turn " + Values.describe(value) + " into " + Values.withArticle(type.toString()));
    }

    private static GlebaError misfit(Scalar type, Object value, @Nullable String hint) {
        return new GlebaError(
                ErrorKind.VALUE, Printer.brief(value) + " does not fit " + Values.withArticle(type.toString()), hint);
    }
}
