package org.gleba.interop.opencl;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;
import org.jspecify.annotations.Nullable;

/** OpenCL C's own types, under the names that argument info gives them. */
final class BuiltInTypes {
    static final String VOID = "void";
    static final String SAMPLER = "sampler_t";
    /** By their number of axes, less one. */
    static final List<String> IMAGES = List.of("image1d_t", "image2d_t", "image3d_t");

    private static final Map<String, DType> DATA = data();

    private BuiltInTypes() {}

    static List<String> dataNames() {
        return List.copyOf(DATA.keySet());
    }

    static @Nullable CLayout layout(String name) {
        DType type = DATA.get(name.startsWith("unsigned ") ? "u" + name.substring("unsigned ".length()) : name);
        return type == null ? null : CLayout.of(type);
    }

    private static Map<String, DType> data() {
        List<String> names =
                List.of("char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double");
        List<Scalar> scalars = List.of(
                Scalar.I8,
                Scalar.U8,
                Scalar.I16,
                Scalar.U16,
                Scalar.I32,
                Scalar.U32,
                Scalar.I64,
                Scalar.U64,
                Scalar.F16,
                Scalar.F32,
                Scalar.F64);
        Map<String, DType> types = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            types.put(names.get(i), scalars.get(i));
            for (int lanes : VectorType.LANE_COUNTS) {
                types.put(names.get(i) + lanes, new VectorType(scalars.get(i), lanes));
            }
        }
        types.put("signed char", Scalar.I8);
        types.put("bool", Scalar.BOOL);
        return types;
    }
}
