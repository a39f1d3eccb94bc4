package org.gleba.interop.backend;

import org.gleba.interop.ir.Scalar;

/** A vendor's matrix products, in one context. The rules of {@link DriverContext} hold. */
public interface MatrixLibrary {
    /**
     * A batch of matrices. Each is stored row by row, or column by column if {@code byColumns}. The pitch, from one
     * such line to the next, and the batch's stride count elements; the offset counts bytes.
     */
    record Matrices(long memory, long offset, boolean byColumns, int pitch, long batchStride) {}

    /** {@code into[m, n] = left[m, k] @ right[k, n]}, {@code count} times, in a float type. The result is by rows. */
    record Product(Scalar type, int count, int m, int n, int k, Matrices left, Matrices right, Matrices into) {}

    /** How much scratch memory a product wants for itself while it runs. */
    long workBytes();

    /** Queues the product, with sums of at least 32 bits. Gives false if the library has no way to compute it. */
    boolean multiply(long stream, Product product, long work);
}
