package org.gleba.interop.gl;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.gleba.interop.backend.ContextFacts;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverImage;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.backend.DriverMemory;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.backend.DriverTextures;
import org.gleba.interop.backend.ImageSize;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.gl.base.GlDriver;
import org.gleba.interop.gl.base.GlSession;
import org.gleba.interop.gl.glsl.GlKernel;
import org.gleba.interop.gl.module.ShaderModule;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.TexelFormat;
import org.jspecify.annotations.Nullable;

/**
 * An OpenGL context. A memory handle is a buffer's name, and an image's is a texture's. OpenGL has one queue, in which
 * the work of all streams runs in the order in which it was given.
 */
public final class GlContext implements DriverContext, GlDriver {
    private final GlSession session;
    private final GlBuffers buffers;
    private final GlMemory memory;
    private final GlEvents events;
    private @Nullable GlTextures textures;
    private long streams;

    GlContext(GlSession session, DeviceInfo info, AtomicLong allocated) {
        this.session = session;
        buffers = new GlBuffers(session, info, allocated);
        memory = new GlMemory(session, buffers, info.gpu());
        events = new GlEvents(session);
    }

    @Override
    public GlSession session() {
        return session;
    }

    @Override
    public DriverImage imageOver(int texture, TexelFormat format, long[] shape) {
        return new GlImage(session, texture, format, ImageSize.of(shape), () -> {});
    }

    @Override
    public long allocate(long bytes, MemoryKind kind) {
        return buffers.allocate(bytes, kind.isPageLocked());
    }

    @Override
    public void free(long buffer, MemoryKind kind) {
        buffers.free(buffer);
    }

    @Override
    public boolean handlesAreAddresses() {
        return false;
    }

    @Override
    public ContextFacts facts() {
        return buffers::freeMemory;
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
    public void upload(long stream, long buffer, long offset, MemorySegment from) {
        buffers.upload(buffer, offset, from);
    }

    @Override
    public void download(long stream, long buffer, long offset, MemorySegment into) {
        buffers.download(buffer, offset, into);
    }

    @Override
    public void copy(long stream, long into, long intoOffset, long from, long fromOffset, long bytes) {
        buffers.copy(into, intoOffset, from, fromOffset, bytes);
    }

    @Override
    public void fill(long stream, long buffer, long offset, long bytes, int pattern, int width) {
        buffers.fill(buffer, offset, bytes, pattern, width);
    }

    @Override
    public DriverMemory memory() {
        return memory;
    }

    @Override
    public long createStream() {
        return ++streams;
    }

    @Override
    public void destroyStream(long stream) {
        // A stream is only a number.
    }

    @Override
    public long record(long stream, boolean timed) {
        return events.record(timed);
    }

    @Override
    public void streamWait(long stream, long event) {
        // The event is already ahead of all later work.
    }

    @Override
    public boolean hasHappened(long event) {
        return events.hasHappened(event);
    }

    @Override
    public boolean wouldBlock(long event) {
        return events.wouldBlock(event);
    }

    @Override
    public void awaitEvent(long event) {
        events.await(event);
    }

    @Override
    public double elapsed(long start, long end) {
        return events.elapsed(start, end);
    }

    @Override
    public void destroyEvent(long event) {
        events.destroy(event);
    }

    @Override
    public DriverKernel load(Kernel kernel, @Nullable Path cacheFolder) {
        return new GlKernel(session, kernel, cacheFolder);
    }

    @Override
    public @Nullable DriverModule loadModule(ModuleSource source, @Nullable Path cacheFolder) {
        return source.format() == ModuleFormat.GLSL ? new ShaderModule(this, session(), source) : null;
    }

    @Override
    public DriverTextures textures() {
        if (textures == null) {
            textures = new GlTextures(session, buffers);
        }
        return textures;
    }

    @Override
    public void close() {
        events.close();
        session.close();
    }
}
