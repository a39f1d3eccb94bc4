package org.gleba.interop.ir.emit;

import java.util.List;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/** A language with C's pointers, casts and arithmetic, whose kernels are functions. */
public interface CDialect extends Dialect {
    /** The lines that every source starts with. */
    String preamble();

    /** What comes before a kernel's name. */
    String kernelPrefix();

    /** What comes before a helper function's type. */
    String helperPrefix();

    /** What comes before the type in a pointer into that space. */
    String pointerSpace(Memory.Space space);

    /** What comes before the type in the declaration of a shared or private array. */
    String arrayPrefix(Memory.Space space, int alignment);

    /** Whether a pointer arrives as a base and a byte offset, rather than as one address. */
    boolean splitsPointers();

    /** Declares {@code origin}, which tells a part of a split launch where it is; null if no launch is split. */
    @Nullable
    String originParameter();

    /** The body of a function that converts {@code a}: needed between {@code f16} and {@code f32}, else optional. */
    @Nullable
    String conversion(Scalar from, Scalar to);

    /** Lines that may return the {@code MIN} or {@code MAX} of {@code a} and {@code b} faster than plain C; or none. */
    String extremumShortcut(Op op, Scalar type);

    /** The most lanes that a vector type has. */
    int maxLanes();

    /** What comes before the bracketed lanes of a new vector. */
    String vectorConstructor(Scalar element, int lanes);

    /** Needed for unsigned types, and for signed {@code MIN} and {@code MAX}; a float's {@code ADD} is optional. */
    @Nullable
    String atomic(AtomicOp op, Scalar type);

    /** The body of a function. */
    String fence();

    /** The lines that a kernel starts with. */
    List<String> opening();

    @Override
    default Code cast(Code value, Scalar from, Scalar to) {
        return value.as(type(to));
    }

    @Override
    default Code real(Scalar type, long bits) {
        double value = type.decode(bits);
        if (!Double.isFinite(value)) {
            String suffix = type == Scalar.F32 ? "u" : "U" + longSuffix();
            return Code.call(reinterpret(type), Code.number("0x" + Long.toHexString(bits) + suffix));
        }
        // Java prints the shortest decimal that reads back as the same value.
        return Code.number(type == Scalar.F32 ? Float.toString((float) value) + "f" : Double.toString(value));
    }

    @Override
    default boolean hasOperator(Op op, Scalar type) {
        return true;
    }

    @Override
    default Code shiftCount(Code count, Scalar type) {
        return count;
    }

    @Override
    default String increment(Code counter, Scalar type) {
        return counter + "++";
    }

    @Override
    default boolean spellsFusion() {
        return false;
    }

    @Override
    default boolean hasGoto() {
        return true;
    }
}
