package org.gleba.interop.gpu;

import org.gleba.interop.ir.Site;

/** Takes what kernels print. */
public interface KernelOutput {
    /** {@code values} holds the bits for each of the line's pieces that has a type. */
    void line(Site.Print site, long[] values);

    /** The kernel printed more than the log holds. */
    void overflow(String kernel);

    /** What a foreign kernel's {@code printf} wrote. */
    default void text(String text) {}

    /** The process's standard output is about to be led elsewhere, so nothing must be left on its way there. */
    default void flush() {}
}
