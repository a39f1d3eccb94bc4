package org.gleba.interop.backend;

import org.jspecify.annotations.Nullable;

/** What a context needs to work beside other libraries of its process. The rules of {@link DriverContext} hold. */
public interface DriverNeighbours {
    /**
     * Where some memory is.
     *
     * @param device the number of its device among the back end's
     * @param address by which that device reaches it
     */
    record Location(MemoryKind kind, int device, long address) {}

    /** The stream on which libraries work unless they are told otherwise. It is never destroyed. */
    long commonStream();

    /** Makes one stream's later work wait for the other's so far. Either may be another library's. */
    void order(long later, long earlier);

    /** Whether work on another library's stream is being recorded instead of run. */
    boolean isCapturing(long stream);

    /** Waits for all work in the context, whoever queued it. */
    void finishAll();

    /** Null if the driver knows no memory there. */
    @Nullable
    Location locate(long address);
}
