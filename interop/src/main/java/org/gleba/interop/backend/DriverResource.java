package org.gleba.interop.backend;

import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/** A graphics API's buffer or texture that is registered with a context. */
public interface DriverResource {
    /**
     * What a texture is taken to be.
     *
     * @param sampling null if the hardware cannot sample it as it was asked to
     */
    record Texels(
            TexelFormat format, ImageSize size, @Nullable Sampling sampling) {}

    /** While it is mapped: a buffer's memory handle, or its image's handle. Each mapping may give another. */
    long handle();

    /** While it is mapped: the size of a buffer, where the driver tells that. */
    default long bytes() {
        return Long.MAX_VALUE;
    }

    /** A texture's image, which is usable while it is mapped and needs no closing. */
    DriverImage image();

    /** It is not mapped, and no queued work uses it. */
    void close();
}
