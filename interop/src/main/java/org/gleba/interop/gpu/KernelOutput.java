package org.gleba.interop.gpu;

import org.gleba.interop.ir.Site;

/** Takes what kernels print. */
public interface KernelOutput {
    /** {@code values} holds the bits for each of the line's pieces that has a type. */
    void line(Site.Print site, long[] values);

    /** The kernel printed more than the log holds. */
    void overflow(String kernel);
}
