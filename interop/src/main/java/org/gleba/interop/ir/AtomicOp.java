package org.gleba.interop.ir;

/**
 * Atomic operations on 32- and 64-bit integers and floats in global or shared memory; the bitwise ones on integers
 * only. Each gives the old value, and orders nothing else: see {@link Stmt.Fence}.
 */
public enum AtomicOp {
    LOAD(0),
    ADD(1),
    /** As {@link Op#MIN}: NaN wins. */
    MIN(1),
    MAX(1),
    AND(1),
    OR(1),
    XOR(1),
    EXCHANGE(1),
    /** Takes the expected value, then the new one, and compares bits. */
    COMPARE_AND_SWAP(2);

    private final int arity;

    AtomicOp(int arity) {
        this.arity = arity;
    }

    public int arity() {
        return arity;
    }

    public boolean accepts(Scalar type) {
        return type.size() >= Integer.BYTES && (type.isInteger() || (this != AND && this != OR && this != XOR));
    }
}
