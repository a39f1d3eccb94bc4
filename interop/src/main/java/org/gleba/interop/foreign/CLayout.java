package org.gleba.interop.foreign;

import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * A C type of plain data, as its compiler lays it out.
 *
 * @param name how a signature shows it: a dtype's name where one fits, else the struct's
 * @param leaves its scalars in order of declaration, with a pointer as a {@code u64}; empty where the compiler cannot
 *     tell them, as for a union
 */
public record CLayout(String name, Form form, int size, List<DType.Leaf> leaves) {
    /** An enum is a scalar. */
    public enum Form {
        SCALAR,
        VECTOR,
        STRUCT
    }

    public static CLayout of(DType type) {
        Form form = type instanceof Scalar ? Form.SCALAR : type instanceof VectorType ? Form.VECTOR : Form.STRUCT;
        return new CLayout(type.toString(), form, type.size(), type.leaves());
    }

    /** The scalar or vector dtype that has this very layout, if one has. */
    public @Nullable DType dtype() {
        if (leaves.isEmpty() || form == Form.STRUCT) {
            return null;
        }
        Scalar part = leaves.getFirst().type();
        boolean vector = form == Form.VECTOR && VectorType.LANE_COUNTS.contains(leaves.size());
        DType type = vector ? new VectorType(part, leaves.size()) : part;
        return type.size() == size && type.leaves().equals(leaves) ? type : null;
    }

    /** The scalar that it is a row of, with no padding; failing that, the byte. */
    public Scalar packedScalar() {
        Scalar part = leaves.isEmpty() ? Scalar.U8 : leaves.getFirst().type();
        for (DType.Leaf leaf : leaves) {
            if (leaf.type() != part) {
                return Scalar.U8;
            }
        }
        return part.size() * leaves.size() == size ? part : Scalar.U8;
    }

    @Override
    public String toString() {
        return name;
    }
}
