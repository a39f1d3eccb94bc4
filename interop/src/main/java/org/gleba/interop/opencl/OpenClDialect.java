package org.gleba.interop.opencl;

import java.util.List;
import java.util.Locale;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.emit.CDialect;
import org.gleba.interop.ir.emit.TextureDialect;
import org.jspecify.annotations.Nullable;

/** OpenCL C 1.2, which later versions accept too. */
public final class OpenClDialect implements CDialect {
    /** A macro that a build may define, as a bound on the ids of axis x. */
    static final String ID_LIMIT = "GLEBA_ID_LIMIT";

    @Override
    public String preamble() {
        return """
                #ifdef cl_khr_fp64
                #pragma OPENCL EXTENSION cl_khr_fp64 : enable
                #endif
                #if defined(cl_khr_int64_extended_atomics) || defined(cl_nv_pragma_unroll)
                #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
                #pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
                #endif

                """;
    }

    @Override
    public String kernelPrefix() {
        return "__kernel void ";
    }

    @Override
    public String helperPrefix() {
        return "";
    }

    @Override
    public String type(Scalar type) {
        if (type.isFloat()) {
            return type == Scalar.F32 ? "float" : "double";
        }
        String signed = switch (type.size()) {
            case 1 -> "char";
            case 2 -> "short";
            case 4 -> "int";
            default -> "long";
        };
        return type.isSigned() ? signed : "u" + signed;
    }

    @Override
    public String longSuffix() {
        return "L";
    }

    @Override
    public String pointerSpace(Memory.Space space) {
        return switch (space) {
            case GLOBAL -> "__global ";
            case SHARED -> "__local ";
            case PRIVATE -> "__private ";
        };
    }

    @Override
    public String arrayPrefix(Memory.Space space, int alignment) {
        return "__attribute__((aligned(" + alignment + "))) " + pointerSpace(space);
    }

    @Override
    public boolean splitsPointers() {
        return true;
    }

    @Override
    public @Nullable String originParameter() {
        return null;
    }

    @Override
    public String position(Coordinate coordinate, int axis, boolean origin) {
        String function = switch (coordinate) {
            case LOCAL_ID -> "get_local_id";
            case BLOCK_ID -> "get_group_id";
            case BLOCK_SIZE -> "get_local_size";
            default -> "get_global_id";
        };
        return "(uint)" + function + "(" + axis + ")";
    }

    @Override
    public String function(Op op, Scalar type) {
        return switch (op) {
            case ABS -> "fabs";
            case REM -> "fmod";
            case MUL_HIGH -> "mul_hi";
            case LEADING_ZEROS -> "clz";
            default -> op.name().toLowerCase(Locale.ROOT);
        };
    }

    @Override
    public String reinterpret(Scalar type) {
        return "as_" + type(type);
    }

    @Override
    public @Nullable String conversion(Scalar from, Scalar to) {
        if (from == Scalar.F16) {
            return "return vload_half(0, (const __private half*)&a);";
        }
        return to == Scalar.F16 ? "ushort r;\nvstore_half_rte(a, 0, (__private half*)&r);\nreturn r;" : null;
    }

    @Override
    public String extremumShortcut(Op op, Scalar type) {
        return "";
    }

    @Override
    public int maxLanes() {
        return 16;
    }

    @Override
    public String vectorType(Scalar element, int lanes) {
        return type(element) + lanes;
    }

    @Override
    public String vectorConstructor(Scalar element, int lanes) {
        return "(" + vectorType(element, lanes) + ")";
    }

    @Override
    public String lane(int index) {
        return "s" + Integer.toHexString(index);
    }

    @Override
    public @Nullable String atomic(AtomicOp op, Scalar type) {
        String name = switch (op) {
            case EXCHANGE -> "xchg";
            case COMPARE_AND_SWAP -> "cmpxchg";
            default -> op.name().toLowerCase(Locale.ROOT);
        };
        return type.isFloat() ? null : (type.size() == Long.BYTES ? "atom_" : "atomic_") + name;
    }

    @Override
    public boolean unrolls() {
        return false;
    }

    @Override
    public String barrier() {
        return "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);";
    }

    /** OpenCL 1.2's own fence need not reach beyond the block. */
    @Override
    public String fence() {
        return """
                #if defined(cl_nv_pragma_unroll) || defined(__NV_CL_C_VERSION)
                asm volatile("membar.gl;" ::: "memory");
                #elif defined(__x86_64__) || defined(__aarch64__)
                __sync_synchronize();
                #else
                mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
                #endif""";
    }

    /** Once PoCL knows that {@code i + 1} cannot wrap, it loads neighbours as one vector instead of gathering them. */
    @Override
    public List<String> opening() {
        return List.of("#ifdef " + ID_LIMIT, "__builtin_assume(get_global_id(0) < " + ID_LIMIT + ");", "#endif");
    }

    @Override
    public String shuffle(String value, String lane) {
        throw new GlebaError(ErrorKind.COMPILE, "warp_shuffle is not available in OpenCL");
    }

    @Override
    public TextureDialect textures() {
        return new OpenClTextureDialect();
    }

    @Override
    public String ballot(String condition) {
        throw new GlebaError(ErrorKind.COMPILE, "warp_ballot is not available in OpenCL");
    }
}
