package org.gleba.interop.opencl;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.gl.base.GlTypes;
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
        Map<String, DType> types = new LinkedHashMap<>();
        for (GlTypes.Row row : GlTypes.SCALARS) {
            types.put(row.openClName(), row.scalar());
            for (int lanes : VectorType.LANE_COUNTS) {
                types.put(row.openClName() + lanes, new VectorType(row.scalar(), lanes));
            }
        }
        types.put("signed char", Scalar.I8);
        types.put("bool", Scalar.BOOL);
        return types;
    }
}
