package org.gleba.interop.ir.build;

import java.util.List;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Scalar;

/** What a kernel can index: a buffer, a texture, or a shared or private array. */
public sealed interface DeviceArray permits BufferArray, LocalArray, TextureArray {
    String name();

    DType element();

    int rank();

    Memory memory();

    /** An {@code i32}, or an {@code i64} if some axis needs it. */
    Expr extent(int axis);

    /** The number of elements, as an {@code i64}. */
    default Expr size() {
        Expr size = Exprs.constant(Scalar.I64, 1);
        for (int axis = 0; axis < rank(); axis++) {
            size = Exprs.multiply(size, Exprs.cast(Scalar.I64, extent(axis)));
        }
        return size;
    }

    /** How many elements from the first lies the one at these indices, which are in range. */
    Expr offset(List<Expr> indices);
}
