package org.gleba.interop.opencl;

import static org.gleba.interop.opencl.OpenClStatus.check;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import org.gleba.interop.backend.ContextFacts;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverGraphics;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.backend.DriverMemory;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.backend.DriverTextures;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.backend.OpenGlContext;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.loader.Slots;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.jspecify.annotations.Nullable;

/** An OpenCL context of one device. A stream is an in-order queue, and an event is a marker in one. */
final class OpenClContext implements DriverContext {
    private static final String COPY = "copy memory";
    private static final String FINISH = "finish the device's work";
    /** Keeps a fill's count within 32 bits, whatever type a driver holds it in. */
    private static final long MAX_FILL = 1L << 30;

    private final OpenClDevice device;
    private final Slots slots = new Slots(Arena.ofAuto(), 9);
    private final long handle;
    private final Programs programs;
    private final Buffers buffers;
    private final SubBuffers subBuffers = new SubBuffers();
    private final @Nullable OpenClSharing sharing;
    private @Nullable OpenClTextures textures;
    private @Nullable MemoryObjects memoryObjects;

    OpenClContext(OpenClDevice device, @Nullable OpenGlContext gl) {
        this.device = device;
        // The properties are names with their values, and then a zero.
        long properties = slots.set(2, OpenCl.CL_CONTEXT_PLATFORM);
        slots.set(3, device.platform());
        long[] more = gl == null ? new long[0] : OpenClSharing.properties(gl);
        for (int i = 0; i < more.length; i++) {
            slots.set(4 + i, more[i]);
        }
        handle = OpenCl.clCreateContext(properties, 1, slots.set(1, device.handle()), 0, 0, slots.address(0));
        check(slots.getInt(0), "open the device");
        programs = new Programs(device, handle);
        try {
            buffers = new Buffers(device, handle, createStream());
        } catch (GlebaError error) {
            OpenCl.clReleaseContext(handle);
            throw error;
        }
        sharing = gl == null ? null : new OpenClSharing(this, handle, buffers, gl);
    }

    /** Checks the status of an enqueue, and sends the work off, which a driver may otherwise hold back for ever. */
    static void submit(int status, long stream, String action) {
        check(status, action);
        check(OpenCl.clFlush(stream), action);
    }

    OpenClDevice device() {
        return device;
    }

    Programs programs() {
        return programs;
    }

    SubBuffers subBuffers() {
        return subBuffers;
    }

    long sizeOf(long memory) {
        return buffers.sizeOf(memory);
    }

    /** Grows whenever a buffer or a sub-buffer is freed. */
    long frees() {
        return buffers.frees() + subBuffers.releases();
    }

    @Override
    public long allocate(long bytes, MemoryKind kind) {
        return buffers.allocate(bytes, kind == MemoryKind.PINNED || kind == MemoryKind.MAPPED);
    }

    @Override
    public void free(long memory, MemoryKind kind) {
        subBuffers.release(memory);
        buffers.free(memory);
    }

    @Override
    public ContextFacts facts() {
        return new OpenClContextFacts(device);
    }

    @Override
    public boolean handlesAreAddresses() {
        return false;
    }

    @Override
    public MemorySegment allocateStaging(long bytes) {
        return buffers.allocateStaging(bytes);
    }

    @Override
    public void freeStaging(MemorySegment staging) {
        buffers.freeStaging(staging);
    }

    @Override
    public void upload(long stream, long memory, long offset, MemorySegment from) {
        int status = OpenCl.clEnqueueWriteBuffer(
                stream, memory, OpenCl.CL_FALSE, offset, from.byteSize(), from.address(), 0, 0, 0);
        submit(status, stream, COPY);
    }

    @Override
    public void download(long stream, long memory, long offset, MemorySegment into) {
        int status = OpenCl.clEnqueueReadBuffer(
                stream, memory, OpenCl.CL_FALSE, offset, into.byteSize(), into.address(), 0, 0, 0);
        submit(status, stream, COPY);
    }

    @Override
    public void copy(long stream, long into, long intoOffset, long from, long fromOffset, long bytes) {
        submit(OpenCl.clEnqueueCopyBuffer(stream, from, into, fromOffset, intoOffset, bytes, 0, 0, 0), stream, COPY);
    }

    @Override
    public void fill(long stream, long memory, long offset, long bytes, int pattern, int width) {
        for (long done = 0; done < bytes; done += MAX_FILL) {
            long size = Math.min(bytes - done, MAX_FILL);
            int status = OpenCl.clEnqueueFillBuffer(
                    stream, memory, slots.set(0, pattern), width, offset + done, size, 0, 0, 0);
            submit(status, stream, "fill memory");
        }
    }

    @Override
    public DriverMemory memory() {
        if (memoryObjects == null) {
            memoryObjects = new MemoryObjects(this, buffers);
        }
        return memoryObjects;
    }

    @Override
    public long createStream() {
        long queue = OpenCl.clCreateCommandQueue(
                handle, device.handle(), OpenCl.CL_QUEUE_PROFILING_ENABLE, slots.address(0));
        check(slots.getInt(0), "make a stream");
        return queue;
    }

    @Override
    public void destroyStream(long stream) {
        OpenCl.clReleaseCommandQueue(stream);
    }

    @Override
    public long record(long stream, boolean timed) {
        submit(OpenCl.clEnqueueMarkerWithWaitList(stream, 0, 0, slots.address(0)), stream, "record an event");
        return slots.get(0);
    }

    @Override
    public void streamWait(long stream, long event) {
        submit(OpenCl.clEnqueueBarrierWithWaitList(stream, 1, slots.set(0, event), 0), stream, "make a stream wait");
    }

    @Override
    public boolean hasHappened(long event) {
        int state = (int) Info.event(event).number(OpenCl.CL_EVENT_COMMAND_EXECUTION_STATUS);
        if (state < 0) {
            throw OpenClStatus.error(state, FINISH);
        }
        return state == OpenCl.CL_COMPLETE;
    }

    @Override
    public boolean wouldBlock(long event) {
        return (int) Info.event(event).number(OpenCl.CL_EVENT_COMMAND_EXECUTION_STATUS) > OpenCl.CL_COMPLETE;
    }

    @Override
    public void awaitEvent(long event) {
        // This may run beside other calls, so it keeps away from their slots.
        try (Arena arena = Arena.ofConfined()) {
            check(OpenCl.clWaitForEvents(1, new Slots(arena, 1).set(0, event)), FINISH);
        }
    }

    @Override
    public double elapsed(long start, long end) {
        return (nanoseconds(end) - nanoseconds(start)) / 1e9;
    }

    private static long nanoseconds(long event) {
        return Info.eventTimes(event).number(OpenCl.CL_PROFILING_COMMAND_END);
    }

    @Override
    public void destroyEvent(long event) {
        OpenCl.clReleaseEvent(event);
    }

    @Override
    public DriverKernel load(Kernel kernel, @Nullable Path cacheFolder) {
        return new OpenClKernel(this, kernel, cacheFolder);
    }

    @Override
    public @Nullable DriverTextures textures() {
        if (textures == null && OpenClTextures.existOn(device)) {
            textures = new OpenClTextures(device, handle, buffers);
        }
        return textures;
    }

    @Override
    public @Nullable DriverModule loadModule(ModuleSource source, @Nullable Path cacheFolder) {
        return source.format() == ModuleFormat.OPENCL ? new OpenClModule(this, source, cacheFolder) : null;
    }

    @Override
    public @Nullable DriverGraphics graphics() {
        return sharing;
    }

    @Override
    public void close() {
        if (textures != null) {
            textures.close();
        }
        buffers.close();
        OpenCl.clReleaseContext(handle);
    }
}
