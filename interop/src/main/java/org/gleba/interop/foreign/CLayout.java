package org.gleba.interop.foreign;

import org.gleba.interop.ir.DType;
import java.util.List;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;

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

    @Override
    public String toString() {
        return name;
    }
}
