package org.gleba.interop.gl.glsl;

import java.util.Locale;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.emit.Code;
import org.gleba.interop.ir.emit.Dialect;
import org.gleba.interop.ir.emit.Helpers;
import org.gleba.interop.ir.emit.TextureDialect;

/**
 * GLSL 4.50. An 8- or 16-bit integer is held in 32 bits, always within its own range. Whatever GLSL lacks or leaves
 * loose, all arithmetic on floats included, is a function of the {@link Library}.
 */
final class GlslDialect implements Dialect, Helpers {
    private final GlslFeatures features;

    GlslDialect(GlslFeatures features) {
        this.features = features;
    }

    static String holder(Scalar type) {
        return switch (type) {
            case F32 -> "float";
            case F64 -> "double";
            case I64 -> "int64_t";
            case U64 -> "uint64_t";
            default -> type.isSigned() ? "int" : "uint";
        };
    }

    @Override
    public String type(Scalar type) {
        return holder(type);
    }

    @Override
    public String longSuffix() {
        return "L";
    }

    @Override
    public Code cast(Code value, Scalar from, Scalar to) {
        if (to.size() < Integer.BYTES) {
            return Code.call("wrap_" + to, Code.call("uint", value));
        } else if (to.isInteger() && to.size() == Long.BYTES && from.isSigned() && from != Scalar.I64) {
            Code wide = Code.call("sign_extend", value);
            return to.isSigned() ? wide : Code.call(holder(to), wide);
        } else if (!features.software() && to.isFloat() && from.isInteger() && from.size() == Long.BYTES) {
            return Code.call("long_to_" + to, value);
        } else if (!features.software() && from == Scalar.F32 && to == Scalar.F64) {
            return Code.call(holder(to), Code.call("hidden", value));
        } else if (features.software() && to.isFloat() && !from.isFloat()) {
            // Mesa would fold an integer that it knows to be 0 into a product with NaN.
            return Code.call(function(Op.ADD, to), Code.call(holder(to), value), real(to, 0));
        }
        return Code.call(holder(to), from == Scalar.BOOL && to.size() == Long.BYTES ? Code.call("uint", value) : value);
    }

    /** Compilers fold away zeros, infinities and the like, and NVIDIA's rounds what it folds of doubles: so they hide. */
    @Override
    public Code real(Scalar type, long bits) {
        double value = type.decode(bits);
        double size = Math.abs(value);
        if (bits == 0) {
            return Code.primary("zero_" + type);
        } else if (type == Scalar.F32) {
            return size >= Float.MIN_NORMAL && size < Float.MAX_VALUE
                    ? Code.number(Float.toString((float) value))
                    : Code.call("special_f32", word(bits));
        }
        return features.software() && size >= Double.MIN_NORMAL && size < Double.MAX_VALUE
                ? Code.number(value + "LF")
                : Code.call("special_f64", word(bits >>> Integer.SIZE), word(bits));
    }

    static Code word(long bits) {
        return Code.number("0x" + Integer.toHexString((int) bits) + "u");
    }

    @Override
    public String position(Coordinate coordinate, int axis, boolean origin) {
        String vector = switch (coordinate) {
            case LOCAL_ID -> "gl_LocalInvocationID.";
            case BLOCK_ID -> "BLOCK_ID.";
            case BLOCK_SIZE -> "gl_WorkGroupSize.";
            default -> "GLOBAL_ID.";
        };
        return vector + lane(axis);
    }

    @Override
    public boolean hasOperator(Op op, Scalar type) {
        return type.isFloat() ? type.isHalf() : op != Op.REM || !type.isSigned();
    }

    @Override
    public String function(Op op, Scalar type) {
        String name = op.name().toLowerCase(Locale.ROOT);
        return type.isInteger() && (op == Op.MIN || op == Op.MAX) ? name : name + "_" + type;
    }

    @Override
    public Code shiftCount(Code count, Scalar type) {
        return holder(type).equals("int") ? count : Code.call("int", count);
    }

    /** NVIDIA's compiler miscounts the rounds of a 64-bit loop that it recognises, and does not see through casts. */
    @Override
    public String increment(Code counter, Scalar type) {
        return type == Scalar.I64 ? counter + " = int64_t(uint64_t(" + counter + ") + 1UL)" : counter + "++";
    }

    @Override
    public boolean spellsFusion() {
        return !features.software();
    }

    @Override
    public String reinterpret(Scalar type) {
        return switch (type) {
            case F32 -> "uintBitsToFloat";
            case U32 -> "floatBitsToUint";
            default -> "bits_as_" + type;
        };
    }

    @Override
    public String vectorType(Scalar element, int lanes) {
        return (element.isFloat() ? "vec" : element.isSigned() ? "ivec" : "uvec") + lanes;
    }

    @Override
    public String lane(int index) {
        return "xyzw".substring(index, index + 1);
    }

    @Override
    public boolean unrolls() {
        return !features.software();
    }

    @Override
    public boolean hasGoto() {
        return false;
    }

    @Override
    public String barrier() {
        return "groupMemoryBarrier(); barrier();";
    }

    @Override
    public String shuffle(String value, String lane) {
        return "warp_shuffle(" + value + ", " + lane + ")";
    }

    @Override
    public String ballot(String condition) {
        return "ballotThreadNV(" + condition + ")";
    }

    @Override
    public TextureDialect textures() {
        return new GlslTextureDialect();
    }

    @Override
    public String absolute(Scalar type) {
        return function(Op.ABS, type);
    }

    @Override
    public String extremum(Op op, Scalar type) {
        return function(op, type);
    }

    @Override
    public String conversion(Scalar from, Scalar to) {
        return from + "_to_" + to;
    }
}
