package org.gleba.interop.backend;

import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/** A context's texture hardware. The context's rule about threads holds for it too. Shapes have {@code x} last. */
public interface DriverTextures {
    /** The largest extent on each axis of an image with that many. */
    long[] maxShape(int axes);

    /** Whether an image can have that format, which has 1, 2 or 4 channels. */
    boolean holds(TexelFormat format, int axes);

    /** Whether a sampler can wrap each axis in a way of its own. */
    boolean wrapsEachAxis();

    /** Whether an image's handle includes its sampling. If not, a kernel is given or declares a sampler beside it. */
    boolean imagesCarrySampling();

    /**
     * An image whose contents are unknown, or a {@code memory} error.
     *
     * @param sampling null if the hardware cannot sample it as it was asked to
     */
    DriverImage create(TexelFormat format, long[] shape, @Nullable Sampling sampling);

    /** Where images carry no sampling: the handle of a sampler, which lasts as long as the context. */
    default long sampler(Sampling sampling) {
        throw new IllegalStateException("this device has no samplers apart from its images");
    }
}
