package org.gleba.interop.ir;

/**
 * The IR's operations. All the operands of one have the same type, which is never a 16-bit float, and so has the
 * result unless the operation is a comparison. Each means the same on every device.
 */
public enum Op {
    /** Integers wrap. A back end may fuse a float {@code MUL} into the {@code ADD} or {@code SUB} that takes it. */
    ADD(2, Domain.NUMBERS),
    SUB(2, Domain.NUMBERS),
    MUL(2, Domain.NUMBERS),
    NEG(1, Domain.NUMBERS),
    ABS(1, Domain.NUMBERS),
    /** NaN if either is NaN; likewise {@code MAX}. */
    MIN(2, Domain.NUMBERS),
    MAX(2, Domain.NUMBERS),
    /** Truncates integers. The IR never divides one by 0, nor the least signed value by -1; likewise {@code REM}. */
    DIV(2, Domain.NUMBERS),
    /** Takes the dividend's sign, as C's {@code %} and {@code fmod} do. */
    REM(2, Domain.NUMBERS),

    AND(2, Domain.BITS),
    OR(2, Domain.BITS),
    XOR(2, Domain.BITS),
    NOT(1, Domain.BITS),
    /** The count is taken modulo the width. */
    SHL(2, Domain.INTEGERS),
    /** Arithmetic for signed types, logical for unsigned ones. The count is taken modulo the width. */
    SHR(2, Domain.INTEGERS),
    /** The upper half of the double-width product. */
    MUL_HIGH(2, Domain.INTEGERS),
    POPCOUNT(1, Domain.INTEGERS),
    /** The width, for 0. */
    LEADING_ZEROS(1, Domain.INTEGERS),

    /** Only {@code NE} holds when an operand is NaN. */
    EQ(2, Domain.ANY),
    NE(2, Domain.ANY),
    LT(2, Domain.NUMBERS),
    LE(2, Domain.NUMBERS),

    /** The rest are C's functions of the same name. */
    SQRT(1, Domain.FLOATS),
    RSQRT(1, Domain.FLOATS),
    CBRT(1, Domain.FLOATS),
    EXP(1, Domain.FLOATS),
    EXP2(1, Domain.FLOATS),
    EXPM1(1, Domain.FLOATS),
    LOG(1, Domain.FLOATS),
    LOG2(1, Domain.FLOATS),
    LOG10(1, Domain.FLOATS),
    LOG1P(1, Domain.FLOATS),
    SIN(1, Domain.FLOATS),
    COS(1, Domain.FLOATS),
    TAN(1, Domain.FLOATS),
    ASIN(1, Domain.FLOATS),
    ACOS(1, Domain.FLOATS),
    ATAN(1, Domain.FLOATS),
    SINH(1, Domain.FLOATS),
    COSH(1, Domain.FLOATS),
    TANH(1, Domain.FLOATS),
    ASINH(1, Domain.FLOATS),
    ACOSH(1, Domain.FLOATS),
    ATANH(1, Domain.FLOATS),
    ERF(1, Domain.FLOATS),
    ERFC(1, Domain.FLOATS),
    FLOOR(1, Domain.FLOATS),
    CEIL(1, Domain.FLOATS),
    TRUNC(1, Domain.FLOATS),
    RINT(1, Domain.FLOATS),
    ATAN2(2, Domain.FLOATS),
    HYPOT(2, Domain.FLOATS),
    POW(2, Domain.FLOATS),
    COPYSIGN(2, Domain.FLOATS),
    FMA(3, Domain.FLOATS);

    private enum Domain {
        ANY,
        NUMBERS,
        INTEGERS,
        BITS,
        FLOATS
    }

    private final int arity;
    private final Domain domain;

    Op(int arity, Domain domain) {
        this.arity = arity;
        this.domain = domain;
    }

    public int arity() {
        return arity;
    }

    public boolean isComparison() {
        return this == EQ || this == NE || this == LT || this == LE;
    }

    public boolean accepts(Scalar type) {
        return !type.isHalf()
                && switch (domain) {
                    case ANY -> true;
                    case NUMBERS -> type != Scalar.BOOL;
                    case INTEGERS -> type.isInteger();
                    case BITS -> !type.isFloat();
                    case FLOATS -> type.isFloat();
                };
    }
}
