package org.gleba.language.arrays;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;

/** Which elements can be stored as which. */
final class Casts {
    private Casts() {}

    static boolean isPossible(DType from, DType to) {
        return (from instanceof Scalar && to instanceof Scalar)
                || from.equals(to)
                || (from instanceof VectorType a && to instanceof VectorType b && a.lanes() == b.lanes());
    }

    /** An update in place may round or wrap, but not go down from floats to integers, or from those to bools. */
    static void requireSameKind(DType from, DType to) {
        Scalar result = HostOperands.element(from);
        Scalar target = HostOperands.element(to);
        boolean lower = target == Scalar.BOOL ? result != target : result.isFloat() && !target.isFloat();
        if (lower || !isPossible(from, to)) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "cannot store a result of " + from + " in place in a buffer of " + to,
                    "make a new buffer, as in b = b * x, or cast the result: b[:] = " + to + "(b * x)");
        }
    }

    /** A scalar or vector type like {@code type}, of other numbers. */
    static DType withElement(DType type, Scalar element) {
        return type instanceof VectorType vector ? new VectorType(element, vector.lanes()) : element;
    }
}
