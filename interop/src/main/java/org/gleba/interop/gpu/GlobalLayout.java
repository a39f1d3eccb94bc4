package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.foreign.CLayout;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;

/** How a module's variable shows as a buffer. What no dtype describes gets a last axis of scalars, or of bytes. */
record GlobalLayout(DType dtype, List<Long> shape) {
    static GlobalLayout of(DriverModule.Global global) {
        CLayout element = global.element();
        if (element == null) {
            return new GlobalLayout(Scalar.U8, List.of(global.bytes()));
        }
        DType exact = element.dtype();
        if (exact != null) {
            return new GlobalLayout(exact, global.shape());
        }
        Scalar part = element.packedScalar();
        List<Long> shape = new ArrayList<>(global.shape());
        shape.add((long) element.size() / part.size());
        return new GlobalLayout(part, shape);
    }

    long[] extents() {
        return shape.stream().mapToLong(Long::longValue).toArray();
    }
}
