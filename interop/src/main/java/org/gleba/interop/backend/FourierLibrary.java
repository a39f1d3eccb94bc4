package org.gleba.interop.backend;

import org.gleba.interop.ir.Scalar;
import org.jspecify.annotations.Nullable;

/** A vendor's Fourier transforms, in one context. The rules of {@link DriverContext} hold. */
public interface FourierLibrary {
    /**
     * {@code count} transforms of complex numbers with parts of the type {@code part}. The elements of one are
     * {@code stride} apart, and the next starts {@code distance} elements later, in the input and the output alike.
     */
    record Layout(Scalar part, long length, long stride, long distance, long count) {}

    /** Null if the library cannot make one. */
    @Nullable
    Plan plan(Layout layout);

    /** What the library has prepared for one layout. */
    interface Plan {
        /** How much scratch memory a run needs for itself; it may be 0. */
        long workBytes();

        /** Queues the transforms, unscaled. The input is left as it is, and does not overlap the output. */
        void run(long stream, long into, long intoOffset, long from, long fromOffset, long work, boolean inverse);

        /** No queued work uses the plan any more. */
        void close();
    }
}
