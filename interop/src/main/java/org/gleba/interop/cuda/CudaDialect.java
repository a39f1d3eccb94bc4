package org.gleba.interop.cuda;

import java.util.List;
import java.util.Locale;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.emit.CDialect;
import org.gleba.interop.ir.emit.TextureDialect;
import org.jspecify.annotations.Nullable;

/** CUDA C++, as NVRTC takes it with no headers. */
public final class CudaDialect implements CDialect {
    /** A warp waits only for lanes that are running, so this suits a short one too. A computed mask is slower. */
    private static final String ALL_LANES = "0xffffffffu";

    /** Does nothing in a plain launch. In a graph, it lets a kernel be set up as the one before it ends. */
    private static final List<String> CHAINING = List.of(
            "#if __CUDA_ARCH__ >= " + CudaCapture.CHAINING_ARCHITECTURE * 10,
            "asm volatile(\"griddepcontrol.wait;\" ::: \"memory\");",
            "#endif");

    private final boolean chainable;

    public CudaDialect() {
        this(false);
    }

    CudaDialect(boolean chainable) {
        this.chainable = chainable;
    }

    @Override
    public String preamble() {
        return "";
    }

    @Override
    public String kernelPrefix() {
        return "extern \"C\" __global__ void ";
    }

    @Override
    public String helperPrefix() {
        return "static __device__ __forceinline__ ";
    }

    @Override
    public String type(Scalar type) {
        return switch (type) {
            case I8 -> "signed char";
            case U8 -> "unsigned char";
            case I16 -> "short";
            case U16 -> "unsigned short";
            case I32 -> "int";
            case U32 -> "unsigned";
            case I64 -> "long long";
            case U64 -> "unsigned long long";
            case F32 -> "float";
            default -> "double";
        };
    }

    @Override
    public String longSuffix() {
        return "LL";
    }

    @Override
    public String pointerSpace(Memory.Space space) {
        return "";
    }

    @Override
    public String arrayPrefix(Memory.Space space, int alignment) {
        return (space == Memory.Space.SHARED ? "__shared__ " : "") + "__align__(" + alignment + ") ";
    }

    @Override
    public boolean splitsPointers() {
        return false;
    }

    /** Its two lanes are the first block on the axes y and z. */
    @Override
    public String originParameter() {
        return "uint2 origin";
    }

    @Override
    public String position(Coordinate coordinate, int axis, boolean origin) {
        String lane = "." + lane(axis);
        String block =
                axis > 0 && origin ? "(origin." + lane(axis - 1) + " + blockIdx" + lane + ")" : "blockIdx" + lane;
        return switch (coordinate) {
            case LOCAL_ID -> "threadIdx" + lane;
            case BLOCK_ID -> block;
            case BLOCK_SIZE -> "blockDim" + lane;
            default -> block + " * blockDim" + lane + " + threadIdx" + lane;
        };
    }

    @Override
    public String function(Op op, Scalar type) {
        String name = op.name().toLowerCase(Locale.ROOT);
        if (type.isFloat()) {
            return (op == Op.ABS ? "fabs" : op == Op.REM ? "fmod" : name) + (type == Scalar.F32 ? "f" : "");
        }
        boolean wide = type.size() == Long.BYTES;
        return switch (op) {
            case MUL_HIGH -> (type.isSigned() ? "__mul" : "__umul") + (wide ? "64hi" : "hi");
            case POPCOUNT -> wide ? "__popcll" : "__popc";
            case LEADING_ZEROS -> wide ? "__clzll" : "__clz";
            default -> name;
        };
    }

    @Override
    public String reinterpret(Scalar type) {
        return switch (type) {
            case F32 -> "__uint_as_float";
            case F64 -> "__longlong_as_double";
            case U32 -> "__float_as_uint";
            default -> "(unsigned long long)__double_as_longlong";
        };
    }

    @Override
    public @Nullable String conversion(Scalar from, Scalar to) {
        if (from == Scalar.F16) {
            return "float r;\nasm(\"cvt.f32.f16 %0, %1;\" : \"=f\"(r) : \"h\"(a));\nreturn r;";
        } else if (to == Scalar.F16) {
            return "unsigned short r;\nasm(\"cvt.rn.f16.f32 %0, %1;\" : \"=h\"(r) : \"f\"(a));\nreturn r;";
        } else if (from == Scalar.F32 && (to == Scalar.I32 || to == Scalar.U32)) {
            // The instruction saturates, and between these types alone it gives 0 for NaN.
            String target = to == Scalar.I32 ? "s32" : "u32";
            return type(to) + " r;\nasm(\"cvt.rzi." + target + ".f32 %0, %1;\" : \"=r\"(r) : \"f\"(a));\nreturn r;";
        }
        return null;
    }

    @Override
    public String extremumShortcut(Op op, Scalar type) {
        if (type != Scalar.F32) {
            return "";
        }
        return "#if __CUDA_ARCH__ >= 800\nasm(\"" + function(op, Scalar.I32)
                + ".NaN.f32 %0, %0, %1;\" : \"+f\"(a) : \"f\"(b));\nreturn a;\n#endif\n";
    }

    @Override
    public int maxLanes() {
        return 4;
    }

    @Override
    public String vectorType(Scalar element, int lanes) {
        String stem = element == Scalar.U32
                ? "int"
                : type(element).replace("unsigned ", "").replace("signed ", "");
        return (element.isInteger() && !element.isSigned() ? "u" : "") + stem.replace(" ", "") + lanes;
    }

    @Override
    public String vectorConstructor(Scalar element, int lanes) {
        return "make_" + vectorType(element, lanes);
    }

    @Override
    public String lane(int index) {
        return "xyzw".substring(index, index + 1);
    }

    @Override
    public @Nullable String atomic(AtomicOp op, Scalar type) {
        boolean ordered = op == AtomicOp.MIN || op == AtomicOp.MAX;
        if (type.isFloat() ? op != AtomicOp.ADD : type == Scalar.I64 && !ordered) {
            return null;
        }
        return switch (op) {
            case ADD -> "atomicAdd";
            case MIN -> "atomicMin";
            case MAX -> "atomicMax";
            case AND -> "atomicAnd";
            case OR -> "atomicOr";
            case XOR -> "atomicXor";
            case EXCHANGE -> "atomicExch";
            case COMPARE_AND_SWAP -> "atomicCAS";
            case LOAD -> null;
        };
    }

    @Override
    public boolean unrolls() {
        return true;
    }

    @Override
    public String barrier() {
        return "__syncthreads();";
    }

    @Override
    public String fence() {
        return "__threadfence();";
    }

    @Override
    public List<String> opening() {
        return chainable ? CHAINING : List.of();
    }

    @Override
    public String shuffle(String value, String lane) {
        return "__shfl_sync(" + ALL_LANES + ", " + value + ", (" + lane + ") & 31)";
    }

    @Override
    public TextureDialect textures() {
        return new CudaTextureDialect();
    }

    @Override
    public String ballot(String condition) {
        return "__ballot_sync(" + ALL_LANES + ", " + condition + ")";
    }
}
