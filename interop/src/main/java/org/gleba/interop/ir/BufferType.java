package org.gleba.interop.ir;

/**
 * What a kernel is specialised on in a buffer.
 *
 * @param unitStride whether neighbours on the last axis are neighbours in memory
 * @param reach how wide the index arithmetic must be
 */
public record BufferType(DType element, int rank, boolean unitStride, Reach reach) {
    public enum Reach {
        /** Every element's offset fits an {@code i32}. */
        NARROW,
        /** Offsets need 64 bits, but every extent fits an {@code i32}. */
        WIDE,
        /** Some extent does not fit an {@code i32}. */
        LONG_AXIS
    }

    /** As a script writes it, such as {@code f32[,]}. */
    public static String describe(Object element, int rank) {
        return rank == 0 ? element + " buffer with no axes" : element + "[" + ",".repeat(rank - 1) + "]";
    }
}
