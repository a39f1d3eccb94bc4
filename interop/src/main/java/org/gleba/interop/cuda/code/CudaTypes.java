package org.gleba.interop.cuda.code;

import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;
import org.jspecify.annotations.Nullable;

/** The layouts of the types that C++ and CUDA provide, by the names that the compiler gives them. */
final class CudaTypes {
    private CudaTypes() {}

    /** Null for any other type. A {@code long} is taken to have 64 bits, so check the size. */
    static @Nullable CLayout named(String name) {
        Scalar scalar = scalar(name);
        if (scalar != null) {
            return CLayout.of(scalar);
        }
        if (name.equals("dim3")) {
            return vector(name, Scalar.U32, 3);
        }
        String plain = name.endsWith("4_16a") || name.endsWith("4_32a") ? name.substring(0, name.length() - 4) : name;
        int lanes = plain.isEmpty() ? 0 : plain.charAt(plain.length() - 1) - '0';
        Scalar lane = lanes >= 1 && lanes <= 4 ? lane(plain.substring(0, plain.length() - 1)) : null;
        return lane == null ? null : vector(name, lane, lanes);
    }

    private static @Nullable Scalar scalar(String name) {
        return switch (name) {
            case "bool" -> Scalar.BOOL;
            case "char", "signed char" -> Scalar.I8;
            case "unsigned char" -> Scalar.U8;
            case "short" -> Scalar.I16;
            case "unsigned short" -> Scalar.U16;
            case "int" -> Scalar.I32;
            case "unsigned int" -> Scalar.U32;
            case "long", "long long" -> Scalar.I64;
            case "unsigned long", "unsigned long long" -> Scalar.U64;
            case "__half" -> Scalar.F16;
            case "__nv_bfloat16" -> Scalar.BF16;
            case "float" -> Scalar.F32;
            case "double" -> Scalar.F64;
            default -> null;
        };
    }

    private static @Nullable Scalar lane(String stem) {
        String spaced = stem.replace("longlong", "long long");
        return stem.equals("bool") ? null : scalar(spaced.startsWith("u") ? "unsigned " + spaced.substring(1) : spaced);
    }

    /** Unlike Gleba's, CUDA's vectors of three lanes have no padding. */
    private static CLayout vector(String name, Scalar lane, int lanes) {
        if (lanes == 2 || lanes == 4) {
            return CLayout.of(new VectorType(lane, lanes));
        }
        if (lanes == 1) {
            return CLayout.of(lane);
        }
        return new CLayout(name, CLayout.Form.VECTOR, lanes * lane.size(), new VectorType(lane, lanes).leaves());
    }
}
