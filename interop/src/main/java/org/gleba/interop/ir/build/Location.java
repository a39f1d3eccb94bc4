package org.gleba.interop.ir.build;

import java.math.BigInteger;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.DType;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Scalar;

/** Where a value can be read and written: a variable, an array's element, or a part of either. */
public sealed interface Location permits Variable, Element, Lane {
    DType type();

    Value.Typed read();

    /** Stores a value that has this location's type. */
    void write(Value.Typed value);

    Location part(Part part);

    /** This location as it is now, whatever is later assigned to the variables in its indices. */
    Location frozen();

    /** An integer as an index, in a form that is cheap to mention more than once. */
    static Expr index(Builder builder, Value value) {
        if (!value.isInteger()) {
            throw new GlebaError(
                    ErrorKind.TYPE,
                    "an index must be an integer, not " + value.type(),
                    "divide with //, or cast with i32(...)");
        }
        boolean wide = value instanceof Value.Int(BigInteger literal) && !Literals.fits(literal, Scalar.I32);
        return builder.share(Conversions.operand(wide ? Scalar.I64 : (Scalar) value.type(), value));
    }
}
