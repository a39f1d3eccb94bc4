package org.gleba.interop.backend;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.ir.Kernel;
import org.jspecify.annotations.Nullable;

/**
 * An open context. Memory, streams and events are opaque handles.
 *
 * <p>Any Java thread may call, but only one at a time; the exceptions are {@link #awaitEvent} and {@link #wouldBlock}, which may run beside any
 * other call but {@link #close}. What takes a stream is queued on it in order, and may finish before it returns.
 */
public interface DriverContext {
    /** Gives memory aligned to at least 128 bytes, or a {@code memory} error. */
    long allocate(long bytes, MemoryKind kind);

    /** No queued work uses the memory any more. Host memory may be freed at any time, even after {@link #close}. */
    void free(long memory, MemoryKind kind);

    /** Whether a memory handle is an address in the device's space. */
    boolean handlesAreAddresses();

    /** Whether a memory handle is the address of ordinary host memory, on which no work is ever pending. */
    default boolean isHostMemory() {
        return false;
    }

    ContextFacts facts();

    /** Called once, before any kernel is loaded. It matters where kernels run on the launching thread. */
    default void supervise(Supervisor supervisor) {}

    /** Host memory that {@link #upload} and {@link #download} move at full speed. */
    MemorySegment allocateStaging(long bytes);

    void freeStaging(MemorySegment staging);

    /** {@code from} is part of a staging area, and is left alone until the copy is done. */
    void upload(long stream, long memory, long offset, MemorySegment from);

    /** {@code into} is part of a staging area. */
    void download(long stream, long memory, long offset, MemorySegment into);

    /** The two ranges do not overlap. */
    void copy(long stream, long into, long intoOffset, long from, long fromOffset, long bytes);

    /** Repeats the low {@code width} bytes of {@code pattern}: 1, 2 or 4, which divides the offset and the size. */
    void fill(long stream, long memory, long offset, long bytes, int pattern, int width);

    DriverMemory memory();

    /** Null where the driver has no direct way between contexts. Any thread may ask at any time. */
    default @Nullable DriverPeers peers() {
        return null;
    }

    /** Null where other libraries in the process have no streams to be in order with. */
    default @Nullable DriverNeighbours neighbours() {
        return null;
    }

    /** The stream waits for no other unless it is told to. */
    long createStream();

    /** The stream has finished its work. */
    void destroyStream(long stream);

    /** A new event, which happens when the work queued so far is done. That work is certain to start. */
    long record(long stream, boolean timed);

    /** Makes the stream's later work wait for the event, which may be destroyed straight afterwards. */
    void streamWait(long stream, long event);

    boolean hasHappened(long event);

    /** Whether {@link #awaitEvent} would have to wait now. It reports no failure. */
    default boolean wouldBlock(long event) {
        return false;
    }

    /** Blocks until the event has happened. */
    void awaitEvent(long event);

    /** The seconds between two timed events, both of which have happened. */
    double elapsed(long start, long end);

    void destroyEvent(long event);

    /** Compiles a verified kernel, or takes it from the disk cache in {@code cacheFolder} if there is one. */
    DriverKernel load(Kernel kernel, @Nullable Path cacheFolder);

    /**
     * Builds a module, or takes it from the disk cache. Null if the device runs no code of that format. A compiler's
     * refusal is a {@link org.gleba.interop.foreign.BuildFailure}.
     */
    default @Nullable DriverModule loadModule(ModuleSource source, @Nullable Path cacheFolder) {
        return null;
    }

    /** Loads the library when first called, and keeps it until the context closes. Null if there is none. */
    default @Nullable MatrixLibrary matrixLibrary() {
        return null;
    }

    /** Null if the device has no texture hardware. */
    default @Nullable DriverTextures textures() {
        return null;
    }

    /** Loads the library when first called. Null if there is none. */
    default @Nullable FourierLibrary fourierLibrary() {
        return null;
    }

    /** Null where the driver shares nothing with a graphics API. */
    default @Nullable DriverGraphics graphics() {
        return null;
    }

    /** Null where the driver has no graphs. */
    default DriverGraph.@Nullable Builder graphs() {
        return null;
    }

    /** Everything that was made in the context has been released. */
    void close();
}
