package org.gleba.interop.backend;

import org.gleba.interop.ir.Geometry;

/** A loaded kernel. Its context's rule about threads holds for it too. */
public interface DriverKernel {
    /** The most threads that a block of this kernel can have. */
    int maxBlock();

    /**
     * Queues a run, with any number of blocks on each axis. This is the hot path: it allocates no native memory, looks
     * nothing up, and is done with {@code words} (see {@link org.gleba.interop.ir.Parameter}) when it returns.
     */
    void launch(long stream, Geometry geometry, long[] words);

    /** Of the code that ran last. */
    KernelFacts facts();

    /** A device that has no such choices ignores them. */
    default void prefer(Preferences preferences) {}

    /** No queued work uses the kernel any more. */
    void close();
}
