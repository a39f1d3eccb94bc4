package org.gleba.interop.cpu;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import org.gleba.interop.backend.ContextFacts;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.backend.DriverMemory;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.backend.Supervisor;
import org.gleba.interop.ir.Kernel;
import org.jspecify.annotations.Nullable;

/** Does all work at once, so there is nothing to a stream, and an event's handle is the time when it happened. */
final class CpuContext implements DriverContext {
    /** A multiple of every pattern's width, and small enough to stay in the cache. */
    private static final int FILL_PIECE = 16 * 1024;

    private final NativeHeap heap;
    private final Workers workers;
    private final long opened = System.nanoTime();
    private Supervisor supervisor = Supervisor.NONE;
    private long streams;
    private long lastEvent;

    CpuContext(NativeHeap heap, Workers workers) {
        this.heap = heap;
        this.workers = workers;
        workers.retain();
    }

    @Override
    public void supervise(Supervisor chosen) {
        supervisor = chosen;
    }

    @Override
    public long allocate(long bytes, MemoryKind kind) {
        return heap.allocate(bytes);
    }

    @Override
    public void free(long memory, MemoryKind kind) {
        heap.free(memory);
    }

    @Override
    public ContextFacts facts() {
        return heap::room;
    }

    @Override
    public boolean handlesAreAddresses() {
        return true;
    }

    @Override
    public MemorySegment allocateStaging(long bytes) {
        return AddressSpace.ALL.asSlice(heap.allocate(bytes), bytes);
    }

    @Override
    public void freeStaging(MemorySegment staging) {
        heap.free(staging.address());
    }

    @Override
    public boolean isHostMemory() {
        return true;
    }

    @Override
    public void upload(long stream, long memory, long offset, MemorySegment from) {
        MemorySegment.copy(from, 0, AddressSpace.ALL, memory + offset, from.byteSize());
    }

    @Override
    public void download(long stream, long memory, long offset, MemorySegment into) {
        MemorySegment.copy(AddressSpace.ALL, memory + offset, into, 0, into.byteSize());
    }

    @Override
    public void copy(long stream, long into, long intoOffset, long from, long fromOffset, long bytes) {
        MemorySegment.copy(AddressSpace.ALL, from + fromOffset, AddressSpace.ALL, into + intoOffset, bytes);
    }

    @Override
    public void fill(long stream, long memory, long offset, long bytes, int pattern, int width) {
        long start = memory + offset;
        for (int i = 0; i < width; i++) {
            AddressSpace.ALL.set(ValueLayout.JAVA_BYTE, start + i, (byte) (pattern >> (Byte.SIZE * i)));
        }
        long done = width;
        while (done < bytes) {
            long piece = Math.min(Math.min(done, FILL_PIECE), bytes - done);
            copy(stream, start, done, start, 0, piece);
            done += piece;
        }
    }

    @Override
    public DriverMemory memory() {
        return new CpuBoxes(this);
    }

    @Override
    public long createStream() {
        return ++streams;
    }

    @Override
    public void destroyStream(long stream) {}

    @Override
    public long record(long stream, boolean timed) {
        lastEvent = Math.max(lastEvent + 1, timed ? System.nanoTime() - opened : 0);
        return lastEvent;
    }

    @Override
    public void streamWait(long stream, long event) {}

    @Override
    public boolean hasHappened(long event) {
        return true;
    }

    @Override
    public void awaitEvent(long event) {}

    @Override
    public double elapsed(long start, long end) {
        return (end - start) / 1e9;
    }

    @Override
    public void destroyEvent(long event) {}

    @Override
    public DriverKernel load(Kernel kernel, @Nullable Path cacheFolder) {
        return new CpuKernel(kernel, workers, supervisor);
    }

    @Override
    public void close() {
        workers.release();
    }
}
