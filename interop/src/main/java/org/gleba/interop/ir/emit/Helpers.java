package org.gleba.interop.ir.emit;

import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;

/** The small functions that kernels call where a language's own meaning is not the IR's. Each method gives a name. */
public interface Helpers {
    /** Of a signed integer. */
    String absolute(Scalar type);

    /** A float {@code MIN} or {@code MAX}: NaN wins, and -0 is less than 0. */
    String extremum(Op op, Scalar type);

    /** To or from a 16-bit float, or from a float to an integer. */
    String conversion(Scalar from, Scalar to);
}
