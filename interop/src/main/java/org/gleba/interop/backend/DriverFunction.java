package org.gleba.interop.backend;

import java.util.List;
import org.gleba.interop.foreign.ForeignParameter;
import org.gleba.interop.ir.Geometry;

/** A kernel of a {@link DriverModule}. */
public interface DriverFunction {
    List<ForeignParameter> parameters();

    /** The most threads that a block of this kernel can have. */
    int maxBlock();

    /** The one shape of block, on three axes, that the kernel was compiled for; empty if any will do. */
    List<Integer> requiredBlock();

    /** The most bytes of shared or local memory that a launch can add to what the kernel declares. */
    long maxDynamicShared();

    /** Whether it may call {@code printf}, which drivers write to the process's standard output. */
    boolean prints();

    default VariableUse variableUse() {
        return VariableUse.NONE;
    }

    KernelFacts facts();

    /**
     * Queues a run of whole blocks. This is the hot path: it allocates no native memory, looks nothing up, and is done
     * with {@code words} (see {@link org.gleba.interop.foreign.ForeignType}) when it returns. The same geometry is the
     * same object from one launch to the next. What the device cannot do with it is a {@code value} error.
     *
     * @param axes how many the user gave, which OpenCL tells the kernel
     */
    void launch(long stream, Geometry geometry, int axes, int sharedBytes, long[] words);

    /** The same, with global ids that start at {@code origin}, which has three axes. False if the device cannot. */
    default boolean launchFrom(long[] origin, long stream, Geometry geometry, int axes, long[] words) {
        return false;
    }
}
