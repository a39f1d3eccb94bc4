package org.gleba.interop.ir.emit;

import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;

/** How one C-like language spells expressions and statements. Whatever is the same in all of them is the emitter's. */
public interface Dialect {
    /** The name of the type that holds an integer, an {@code f32} or an {@code f64}. */
    String type(Scalar type);

    /** What follows a 64-bit integer literal. */
    String longSuffix();

    /** Converts as C does. Neither type is a 16-bit float, and {@code to} is not {@code bool}. */
    Code cast(Code value, Scalar from, Scalar to);

    /** The literal of an {@code f32} or {@code f64}. */
    Code real(Scalar type, long bits);

    /** An unsigned expression that can stand to the left of {@code +}. {@code origin}: the launch may be split. */
    String position(Coordinate coordinate, int axis, boolean origin);

    /** Whether C's operator, where it has one, means here what it does in C. If not, {@link #function} stands in. */
    boolean hasOperator(Op op, Scalar type);

    /** The function for a float operation, or for an integer one of 32 or 64 bits that has no operator. */
    String function(Op op, Scalar type);

    /** A value of that type, made fit to stand to the right of a shift. */
    Code shiftCount(Code count, Scalar type);

    /** Adds 1 to a loop's counter of that type. */
    String increment(Code counter, Scalar type);

    /** Whether a product is fused into its sum only where the source says so. */
    boolean spellsFusion();

    /** The function that reads an integer's bits as a float of that type, or a float's as that unsigned type. */
    String reinterpret(Scalar type);

    String vectorType(Scalar element, int lanes);

    /** What follows the dot that selects a lane. */
    String lane(int index);

    /** Whether {@code #pragma unroll} is worth its compile time. */
    boolean unrolls();

    boolean hasGoto();

    String barrier();

    String shuffle(String value, String lane);

    String ballot(String condition);

    TextureDialect textures();
}
