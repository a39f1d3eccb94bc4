package org.gleba.interop.gl;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.base.GlTypes;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.gl.bindings.GlObjects;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;

/** One context's buffer objects. Drivers put off an allocation until its first use; here it fails at once instead. */
final class GlBuffers {
    /** Sizes are multiples of this, since shaders reach memory in words and vectors of them. */
    static final int GRAIN = 16;

    static final String COPY = "copy memory";

    /** This fraction of the device is left to the driver, and to what is not counted, such as canvases. */
    private static final int RESERVE_DIVISOR = 32;

    private static final int MAPPING = GlObjects.GL_MAP_READ_BIT
            | GlObjects.GL_MAP_WRITE_BIT
            | GlObjects.GL_MAP_PERSISTENT_BIT
            | GlObjects.GL_MAP_COHERENT_BIT;

    private final GlSession session;
    private final DeviceInfo info;
    /** The bytes that all of the process's contexts hold on the device. */
    private final AtomicLong allocated;

    private final Map<Long, Long> sizes = new HashMap<>();
    /** The buffer behind each staging area, by the area's address. */
    private final NavigableMap<Long, Integer> mapped = new TreeMap<>();

    GlBuffers(GlSession session, DeviceInfo info, AtomicLong allocated) {
        this.session = session;
        this.info = info;
        this.allocated = allocated;
    }

    /** NVIDIA's own figure lags behind allocations, and its driver pages to the host rather than refuse one. */
    long freeMemory() {
        return info.memory() - info.memory() / RESERVE_DIVISOR - allocated.get();
    }

    /** Counts memory that {@code make} takes, until it is given to {@link #uncount}. */
    <T> T count(long bytes, Supplier<T> make) {
        if (bytes > info.maxAllocation() || bytes > freeMemory() || driverLacks(bytes)) {
            throw new GlebaError(
                    ErrorKind.MEMORY,
                    "out of memory: the device cannot hold " + bytes + " bytes more",
                    "its largest buffer has " + info.maxAllocation() + " bytes");
        }
        T made = session.call("allocate " + bytes + " bytes", make);
        allocated.addAndGet(bytes);
        return made;
    }

    /** Only the driver knows what CUDA and other processes hold. It may free deleted buffers only once it is idle. */
    private boolean driverLacks(long bytes) {
        if (!session.has(GlDescription.MEMORY_INFO) || bytes <= driversFreeMemory()) {
            return false;
        }
        session.run(Gl::glFinish);
        return bytes > driversFreeMemory();
    }

    private long driversFreeMemory() {
        return GlDescription.KIB * session.integer(GlObjects.GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX);
    }

    void uncount(long bytes) {
        allocated.addAndGet(-bytes);
    }

    long allocate(long bytes, boolean onHost) {
        long size = (bytes + GRAIN - 1) & -GRAIN;
        int flags = GlObjects.GL_DYNAMIC_STORAGE_BIT | (onHost ? GlObjects.GL_CLIENT_STORAGE_BIT : 0);
        long buffer = count(size, () -> create(size, flags));
        sizes.put(buffer, size);
        return buffer;
    }

    private int create(long bytes, int flags) {
        int buffer = session.out(name -> GlObjects.glCreateBuffers(1, name));
        try {
            GlObjects.glNamedBufferStorage(buffer, bytes, 0, flags);
            session.check("allocate " + bytes + " bytes");
            if ((flags & GlObjects.GL_CLIENT_STORAGE_BIT) == 0) {
                clear(buffer, bytes - Integer.BYTES, Integer.BYTES, 0, Integer.BYTES);
                session.check("allocate " + bytes + " bytes");
            }
        } catch (GlebaError failure) {
            delete(buffer);
            throw failure;
        }
        return buffer;
    }

    void free(long buffer) {
        uncount(Objects.requireNonNull(sizes.remove(buffer)));
        delete((int) buffer);
    }

    private void delete(int buffer) {
        session.release(() -> GlObjects.glDeleteBuffers(1, session.in(buffer)));
    }

    MemorySegment allocateStaging(long bytes) {
        long size = (bytes + GRAIN - 1) & -GRAIN;
        long address = session.call("allocate " + bytes + " bytes", () -> {
            int buffer = create(size, MAPPING | GlObjects.GL_CLIENT_STORAGE_BIT);
            long start = GlObjects.glMapNamedBufferRange(buffer, 0, size, MAPPING);
            mapped.put(start, buffer);
            return start;
        });
        return MemorySegment.ofAddress(address).reinterpret(bytes);
    }

    void freeStaging(MemorySegment staging) {
        delete(Objects.requireNonNull(mapped.remove(staging.address())));
    }

    void upload(long buffer, long offset, MemorySegment from) {
        Map.Entry<Long, Integer> area = Objects.requireNonNull(mapped.floorEntry(from.address()));
        copy(buffer, offset, area.getValue(), from.address() - area.getKey(), from.byteSize());
    }

    void download(long buffer, long offset, MemorySegment into) {
        Map.Entry<Long, Integer> area = Objects.requireNonNull(mapped.floorEntry(into.address()));
        copy(area.getValue(), into.address() - area.getKey(), buffer, offset, into.byteSize());
    }

    void copy(long into, long intoOffset, long from, long fromOffset, long bytes) {
        session.post(
                COPY, () -> GlObjects.glCopyNamedBufferSubData((int) from, (int) into, fromOffset, intoOffset, bytes));
    }

    void fill(long buffer, long offset, long bytes, int pattern, int width) {
        session.post("fill memory", () -> clear((int) buffer, offset, bytes, pattern, width));
    }

    private void clear(int buffer, long offset, long bytes, int pattern, int width) {
        Scalar type = width == 1 ? Scalar.U8 : width == 2 ? Scalar.U16 : Scalar.U32;
        int format = GlTypes.internalFormat(new TexelFormat(type, 1, false));
        GlObjects.glClearNamedBufferSubData(
                buffer, format, offset, bytes, Gl.GL_RED_INTEGER, GlTypes.glType(type), session.in(pattern));
    }
}
