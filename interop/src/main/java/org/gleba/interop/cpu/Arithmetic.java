package org.gleba.interop.cpu;

import org.gleba.interop.ir.Scalar;

/** The operations that generated code calls because neither the JVM nor its library has them. */
final class Arithmetic {
    private Arithmetic() {}

    static int minUnsigned(int a, int b) {
        return Math.min(a ^ Integer.MIN_VALUE, b ^ Integer.MIN_VALUE) ^ Integer.MIN_VALUE;
    }

    static int maxUnsigned(int a, int b) {
        return ~minUnsigned(~a, ~b);
    }

    static long minUnsigned(long a, long b) {
        return Long.compareUnsigned(a, b) < 0 ? a : b;
    }

    static long maxUnsigned(long a, long b) {
        return Long.compareUnsigned(a, b) < 0 ? b : a;
    }

    static int multiplyHigh(int a, int b) {
        return (int) (((long) a * b) >> Integer.SIZE);
    }

    static int unsignedMultiplyHigh(int a, int b) {
        return (int) ((Integer.toUnsignedLong(a) * Integer.toUnsignedLong(b)) >>> Integer.SIZE);
    }

    static double rsqrt(double x) {
        return 1 / Math.sqrt(x);
    }

    /** The squares of floats neither overflow nor round as doubles, which spares the care that Math takes. */
    static float hypot(float a, float b) {
        if (Float.isInfinite(a) || Float.isInfinite(b)) {
            return Float.POSITIVE_INFINITY;
        }
        return (float) Math.sqrt((double) a * a + (double) b * b);
    }

    static long toU64(double value) {
        return Scalar.U64.cast(Scalar.F64, Double.doubleToRawLongBits(value));
    }

    static float floatOfU64(long value) {
        return value >= 0 ? (float) value : Float.intBitsToFloat((int) Scalar.F32.cast(Scalar.U64, value));
    }

    static double doubleOfU64(long value) {
        return value >= 0 ? (double) value : Double.longBitsToDouble(Scalar.F64.cast(Scalar.U64, value));
    }

    static int toBfloat(float value) {
        return (int) Scalar.BF16.encode(value);
    }
}
