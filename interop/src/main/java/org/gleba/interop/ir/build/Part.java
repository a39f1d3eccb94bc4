package org.gleba.interop.ir.build;

import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.StructType;
import org.gleba.interop.ir.VectorType;
import org.jspecify.annotations.Nullable;

/** A lane of a vector or a field of a struct: where it lies among the whole's leaves, and in its bytes. */
public record Part(DType type, int firstLeaf, int offset) {
    public static Part lane(VectorType vector, int lane) {
        return new Part(vector.element(), lane, lane * vector.element().size());
    }

    public static Part field(StructType.Field field) {
        return new Part(field.type(), field.firstLeaf(), field.offset());
    }

    public static @Nullable Part named(DType whole, String name) {
        if (whole instanceof StructType struct) {
            StructType.Field field = struct.field(name);
            return field == null ? null : field(field);
        }
        int lane = name.length() == 1 ? "xyzw".indexOf(name) : -1;
        return whole instanceof VectorType vector && lane >= 0 && lane < vector.lanes() ? lane(vector, lane) : null;
    }
}
