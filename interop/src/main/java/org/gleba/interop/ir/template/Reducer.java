package org.gleba.interop.ir.template;

import java.util.Locale;
import org.gleba.interop.ir.Scalar;

/** The ways to boil many elements down to one. */
public enum Reducer {
    SUM,
    PROD,
    MIN,
    MAX,
    MEAN,
    ARGMIN,
    ARGMAX,
    ANY,
    ALL;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it has a result for no elements. */
    public boolean hasIdentity() {
        return this == SUM || this == PROD || this == ANY || this == ALL;
    }

    public boolean findsPosition() {
        return this == ARGMIN || this == ARGMAX;
    }

    /** {@code count} is how many elements go into each result. */
    public Scalar resultType(Scalar element, long count) {
        return switch (this) {
            case SUM, PROD -> element.isFloat() ? element : widened(element);
            case MIN, MAX -> element;
            case MEAN -> element.isFloat() ? element : Scalar.F32;
            case ARGMIN, ARGMAX -> count > Integer.MAX_VALUE ? Scalar.I64 : Scalar.I32;
            case ANY, ALL -> Scalar.BOOL;
        };
    }

    static Scalar widened(Scalar integer) {
        return integer.isSigned() || integer == Scalar.BOOL ? Scalar.I64 : Scalar.U64;
    }
}
