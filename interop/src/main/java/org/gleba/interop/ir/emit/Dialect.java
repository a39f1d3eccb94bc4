package org.gleba.interop.ir.emit;

import java.util.List;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/** How one C-like language spells things. Whatever has the same spelling in all of them is the emitter's. */
public interface Dialect {
    /** The lines that every source starts with. */
    String preamble();

    /** What comes before a kernel's name. */
    String kernelPrefix();

    /** What comes before a helper function's type. */
    String helperPrefix();

    /** The name of an integer type, {@code f32} or {@code f64}. */
    String type(Scalar type);

    /** What follows a 64-bit integer literal. */
    String longSuffix();

    /** What comes before the type in a pointer into that space. */
    String pointerSpace(Memory.Space space);

    /** What comes before the type in the declaration of a shared or private array. */
    String arrayPrefix(Memory.Space space, int alignment);

    /** Whether a pointer arrives as a base and a byte offset, rather than as one address. */
    boolean splitsPointers();

    /** Declares {@code origin}, which tells a part of a split launch where it is; null if no launch is split. */
    @Nullable
    String originParameter();

    /** An unsigned expression that can stand to the left of {@code +}. {@code origin}: there is such a parameter. */
    String position(Coordinate coordinate, int axis, boolean origin);

    /** The function for a float operation, or for an integer one of 32 or 64 bits that C has no operator for. */
    String function(Op op, Scalar type);

    /** The function that reads an integer's bits as a float of that type, or a float's as that unsigned type. */
    String reinterpret(Scalar type);

    /** The body of a function that converts {@code a}: needed between {@code f16} and {@code f32}, else optional. */
    @Nullable
    String conversion(Scalar from, Scalar to);

    /** Lines that may return the {@code MIN} or {@code MAX} of {@code a} and {@code b} faster than plain C; or none. */
    String extremumShortcut(Op op, Scalar type);

    /** The most lanes that a vector type has. */
    int maxLanes();

    String vectorType(Scalar element, int lanes);

    /** What comes before the bracketed lanes of a new vector. */
    String vectorConstructor(Scalar element, int lanes);

    /** What follows the dot that selects a lane. */
    String lane(int index);

    /** Needed for unsigned types, and for signed {@code MIN} and {@code MAX}; a float's {@code ADD} is optional. */
    @Nullable
    String atomic(AtomicOp op, Scalar type);

    /** Whether {@code #pragma unroll} is worth its compile time. */
    boolean unrolls();

    String barrier();

    /** The body of a function. */
    String fence();

    /** The lines that a kernel starts with. */
    List<String> opening();

    String shuffle(String value, String lane);

    String ballot(String condition);

    TextureDialect textures();
}
