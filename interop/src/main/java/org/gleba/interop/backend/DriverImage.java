package org.gleba.interop.backend;

/** Texels in a layout that only the device knows. */
public interface DriverImage {
    /** What a kernel is given in order to sample it. */
    long handle();

    /** What a kernel is given in order to write it, or a {@code value} error. */
    long surface();

    /** Queues a copy of all its texels from device memory, where they lie in C order. */
    void copyFrom(long stream, long memory, long offset);

    /** The reverse of {@link #copyFrom}. */
    void copyInto(long stream, long memory, long offset);

    /** No queued work uses the image any more. */
    void close();
}
