package org.gleba.interop.opencl;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.loader.Slots;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.gleba.interop.opencl.bindings.OpenClMemory;

/** One context's memory. Drivers put off an allocation until its first use; here it fails at once instead. */
final class Buffers {
    private final OpenClDevice device;
    private final long context;
    /** A queue for this class alone, so that it never waits for a script's work. */
    private final long queue;

    private final Slots out = new Slots(Arena.ofAuto(), 1);
    private final Map<Long, Long> sizes = new HashMap<>();
    /** The buffer behind each staging area, by the area's address. */
    private final Map<Long, Long> mapped = new HashMap<>();

    private long frees;

    Buffers(OpenClDevice device, long context, long queue) {
        this.device = device;
        this.context = context;
        this.queue = queue;
    }

    long frees() {
        return frees;
    }

    /** The largest long for memory that was not allocated here. */
    long sizeOf(long memory) {
        long bytes = sizes.getOrDefault(memory, 0L);
        return bytes == 0 ? Long.MAX_VALUE : bytes;
    }

    void requireRoomFor(long bytes) {
        if (bytes > device.info().memory() - device.allocated().get()) {
            throw failure(OpenCl.CL_MEM_OBJECT_ALLOCATION_FAILURE, bytes);
        }
    }

    long allocate(long bytes, boolean onHost) {
        requireRoomFor(bytes);
        long buffer = create(bytes, onHost);
        if (!device.info().target().cpuLike()) {
            int status = OpenCl.clEnqueueWriteBuffer(queue, buffer, OpenCl.CL_TRUE, 0, 1, out.address(0), 0, 0, 0);
            releaseOnFailure(status, buffer, bytes);
        }
        adopt(buffer, bytes);
        return buffer;
    }

    /** Counts a buffer or an image until it is given to {@link #free}. */
    void adopt(long memory, long bytes) {
        sizes.put(memory, bytes);
        device.allocated().addAndGet(bytes);
    }

    /** A buffer over the host's own memory, which counts as none of the device's. */
    long wrap(long address, long bytes) {
        long buffer = create(bytes, OpenClMemory.CL_MEM_USE_HOST_PTR, address);
        adopt(buffer, 0);
        return buffer;
    }

    long queue() {
        return queue;
    }

    void free(long buffer) {
        frees++;
        device.allocated().addAndGet(-Objects.requireNonNull(sizes.remove(buffer)));
        OpenCl.clReleaseMemObject(buffer);
    }

    /** A mapped host buffer is how OpenCL gives page-locked memory. */
    MemorySegment allocateStaging(long bytes) {
        long buffer = create(bytes, true);
        int access = OpenCl.CL_MAP_READ | OpenCl.CL_MAP_WRITE;
        long address =
                OpenCl.clEnqueueMapBuffer(queue, buffer, OpenCl.CL_TRUE, access, 0, bytes, 0, 0, 0, out.address(0));
        releaseOnFailure(out.getInt(0), buffer, bytes);
        mapped.put(address, buffer);
        return MemorySegment.ofAddress(address).reinterpret(bytes);
    }

    void freeStaging(MemorySegment staging) {
        long buffer = Objects.requireNonNull(mapped.remove(staging.address()));
        OpenCl.clEnqueueUnmapMemObject(queue, buffer, staging.address(), 0, 0, 0);
        OpenCl.clFinish(queue);
        OpenCl.clReleaseMemObject(buffer);
    }

    void close() {
        OpenCl.clReleaseCommandQueue(queue);
    }

    private long create(long bytes, boolean onHost) {
        return create(bytes, onHost ? OpenCl.CL_MEM_ALLOC_HOST_PTR : 0, 0);
    }

    private long create(long bytes, int flags, long address) {
        long buffer = OpenCl.clCreateBuffer(context, OpenCl.CL_MEM_READ_WRITE | flags, bytes, address, out.address(0));
        if (out.getInt(0) != OpenCl.CL_SUCCESS) {
            throw failure(out.getInt(0), bytes);
        }
        return buffer;
    }

    private static void releaseOnFailure(int status, long buffer, long bytes) {
        if (status != OpenCl.CL_SUCCESS) {
            OpenCl.clReleaseMemObject(buffer);
            throw failure(status, bytes);
        }
    }

    private static GlebaError failure(int status, long bytes) {
        return OpenClStatus.error(status, "allocate " + bytes + " bytes");
    }
}
