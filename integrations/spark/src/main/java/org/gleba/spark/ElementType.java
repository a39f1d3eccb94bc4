package org.gleba.spark;

import java.lang.reflect.Array;
import java.util.Locale;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.ShortType;
import org.jspecify.annotations.Nullable;

/** The dtypes that columns have, and the Java arrays that carry them. */
enum ElementType {
    BOOL(boolean.class),
    I8(byte.class),
    I16(short.class),
    I32(int.class),
    I64(long.class),
    F32(float.class),
    F64(double.class);

    /** Every decimal of so many digits comes back unchanged from an {@code f64}. */
    static final int DECIMAL_DIGITS = 15;

    private final Class<?> primitive;

    ElementType(Class<?> primitive) {
        this.primitive = primitive;
    }

    /** Null if no dtype holds all its values. */
    static @Nullable ElementType of(DataType type) {
        return switch (type) {
            case BooleanType _ -> BOOL;
            case ByteType _ -> I8;
            case ShortType _ -> I16;
            case IntegerType _ -> I32;
            case LongType _ -> I64;
            case FloatType _ -> F32;
            case DoubleType _ -> F64;
            case DecimalType decimal when decimal.precision() <= DECIMAL_DIGITS -> F64;
            default -> null;
        };
    }

    String dtype() {
        return name().toLowerCase(Locale.ROOT);
    }

    Object newArray(int length) {
        return Array.newInstance(primitive, length);
    }

    /** The array itself if it has that length, and else a copy that is cut short or padded with zeros. */
    Object resized(Object array, int length) {
        int old = Array.getLength(array);
        if (old == length) {
            return array;
        }
        Object copy = newArray(length);
        System.arraycopy(array, 0, copy, 0, Math.min(old, length));
        return copy;
    }

    void set(Object array, int i, Object value) {
        switch (this) {
            case BOOL -> ((boolean[]) array)[i] = (Boolean) value;
            case I8 -> ((byte[]) array)[i] = (Byte) value;
            case I16 -> ((short[]) array)[i] = (Short) value;
            case I32 -> ((int[]) array)[i] = (Integer) value;
            case I64 -> ((long[]) array)[i] = (Long) value;
            case F32 -> ((float[]) array)[i] = (Float) value;
            case F64 -> ((double[]) array)[i] = ((Number) value).doubleValue();
        }
    }

    Object get(Object array, int i) {
        return switch (this) {
            case BOOL -> ((boolean[]) array)[i];
            case I8 -> ((byte[]) array)[i];
            case I16 -> ((short[]) array)[i];
            case I32 -> ((int[]) array)[i];
            case I64 -> ((long[]) array)[i];
            case F32 -> ((float[]) array)[i];
            case F64 -> ((double[]) array)[i];
        };
    }

    Object zero() {
        return get(newArray(1), 0);
    }
}
