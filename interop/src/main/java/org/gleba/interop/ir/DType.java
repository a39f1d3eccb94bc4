package org.gleba.interop.ir;

import java.util.List;

/** The type of a buffer's elements. Its layout is the same on every device. {@code toString} gives its name. */
public sealed interface DType permits Scalar, VectorType, StructType {
    /** In bytes, with padding. */
    int size();

    int alignment();

    /** The scalars that a value consists of, in order of their offsets. */
    List<Leaf> leaves();

    record Leaf(Scalar type, int offset) {}
}
