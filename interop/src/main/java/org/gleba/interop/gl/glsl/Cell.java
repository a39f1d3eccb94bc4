package org.gleba.interop.gl.glsl;

import org.gleba.interop.gl.glsl.GlslFeatures.Extension;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/** What a GLSL array is made of. GLSL cannot cast pointers, so a buffer is declared once for each cell that it needs. */
enum Cell {
    /** Any access but a 64-bit atomic can be made of these. */
    WORD("uint", Scalar.U32, 1, null),
    PAIR("uvec2", Scalar.U32, 2, null),
    QUAD("uvec4", Scalar.U32, 4, null),
    BYTE("uint8_t", Scalar.U8, 1, Extension.NARROW_TYPES),
    SHORT("uint16_t", Scalar.U16, 1, Extension.NARROW_TYPES),
    INT("int", Scalar.I32, 1, null),
    LONG("int64_t", Scalar.I64, 1, Extension.ATOMIC_INT64),
    ULONG("uint64_t", Scalar.U64, 1, Extension.ATOMIC_INT64),
    FLOAT("float", Scalar.F32, 1, Extension.ATOMIC_F32),
    DOUBLE("double", Scalar.F64, 1, Extension.ATOMIC_F64);

    final String type;
    final Scalar scalar;
    final int lanes;
    final @Nullable Extension extension;

    Cell(String type, Scalar scalar, int lanes, @Nullable Extension extension) {
        this.type = type;
        this.scalar = scalar;
        this.lanes = lanes;
        this.extension = extension;
    }

    int size() {
        return scalar.size() * lanes;
    }

    /** The one that moves so many bytes at once. */
    static Cell ofSize(int bytes) {
        return switch (bytes) {
            case 1 -> BYTE;
            case 2 -> SHORT;
            case 4 -> WORD;
            case 8 -> PAIR;
            default -> QUAD;
        };
    }

    /** The one on which GLSL has the operation as a function, or else that for a loop of compare-and-swap. */
    static Cell ofAtomic(AtomicOp op, Scalar type) {
        boolean wide = type.size() == Long.BYTES;
        if (type.isFloat() && op == AtomicOp.ADD) {
            return wide ? DOUBLE : FLOAT;
        } else if (type.isSigned() && (op == AtomicOp.MIN || op == AtomicOp.MAX)) {
            return wide ? LONG : INT;
        }
        return wide ? ULONG : WORD;
    }
}
