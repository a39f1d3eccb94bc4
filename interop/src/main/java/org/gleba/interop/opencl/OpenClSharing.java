package org.gleba.interop.opencl;

import java.lang.foreign.Arena;
import java.util.List;
import java.util.Objects;
import org.gleba.interop.backend.DriverGraphics;
import org.gleba.interop.backend.DriverImage;
import org.gleba.interop.backend.DriverResource;
import org.gleba.interop.backend.ImageSize;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.backend.OpenGlContext;
import org.gleba.interop.loader.Slots;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.gleba.interop.opencl.bindings.OpenClGl;
import org.jspecify.annotations.Nullable;

/** OpenGL's objects as memory objects, through {@code cl_khr_gl_sharing}. */
final class OpenClSharing implements DriverGraphics {
    private final OpenClContext context;
    private final long handle;
    private final Buffers buffers;
    private final OpenGlContext gl;

    /** With {@code cl_khr_gl_event}, acquiring and releasing order the two APIs' work. Without it the host has to. */
    private final boolean ordersItself;

    private final Slots status = new Slots(Arena.ofAuto(), 1);

    private final class Resource implements DriverResource {
        private final long memory;
        private final @Nullable ImageSize size;

        Resource(long memory, @Nullable ImageSize size) {
            this.memory = memory;
            this.size = size;
            buffers.adopt(memory, 0);
        }

        @Override
        public long handle() {
            return memory;
        }

        @Override
        public DriverImage image() {
            return new OpenClImage(buffers, memory, Objects.requireNonNull(size));
        }

        @Override
        public void close() {
            context.free(memory, MemoryKind.DEVICE);
        }
    }

    OpenClSharing(OpenClContext context, long handle, Buffers buffers, OpenGlContext gl) {
        this.context = context;
        this.handle = handle;
        this.buffers = buffers;
        this.gl = gl;
        ordersItself = context.device().lists("cl_khr_gl_event");
    }

    /** The names and values that tie a new context to OpenGL's. */
    static long[] properties(OpenGlContext gl) {
        long display = switch (gl.api()) {
            case EGL -> OpenClGl.CL_EGL_DISPLAY_KHR;
            case GLX -> OpenClGl.CL_GLX_DISPLAY_KHR;
            case WGL -> OpenClGl.CL_WGL_HDC_KHR;
        };
        return new long[] {OpenClGl.CL_GL_CONTEXT_KHR, gl.handle(), display, gl.display()};
    }

    @Override
    public boolean reaches(long glContext) {
        return glContext == gl.handle();
    }

    @Override
    public @Nullable DriverResource registerBuffer(int name) {
        gl.finish().run();
        long memory = OpenClGl.clCreateFromGLBuffer(handle, OpenCl.CL_MEM_READ_WRITE, name, status.address(0));
        return status.getInt(0) == OpenCl.CL_SUCCESS ? new Resource(memory, null) : null;
    }

    @Override
    public @Nullable DriverResource registerTexture(int name, int target, DriverResource.Texels texels) {
        gl.finish().run();
        long memory =
                OpenClGl.clCreateFromGLTexture(handle, OpenCl.CL_MEM_READ_WRITE, target, 0, name, status.address(0));
        return status.getInt(0) == OpenCl.CL_SUCCESS ? new Resource(memory, texels.size()) : null;
    }

    @Override
    public void map(long stream, List<DriverResource> resources) {
        if (!ordersItself) {
            gl.finish().run();
        }
        try (Arena arena = Arena.ofConfined()) {
            int result = OpenClGl.clEnqueueAcquireGLObjects(stream, resources.size(), list(resources, arena), 0, 0, 0);
            OpenClContext.submit(result, stream, "take an object from OpenGL");
        }
    }

    @Override
    public void unmap(long stream, List<DriverResource> resources) {
        String action = "give an object to OpenGL";
        try (Arena arena = Arena.ofConfined()) {
            int result = OpenClGl.clEnqueueReleaseGLObjects(stream, resources.size(), list(resources, arena), 0, 0, 0);
            OpenClContext.submit(result, stream, action);
        }
        if (!ordersItself) {
            OpenClStatus.check(OpenCl.clFinish(stream), action);
        }
    }

    private static long list(List<DriverResource> resources, Arena arena) {
        Slots list = new Slots(arena, resources.size());
        for (int i = 0; i < resources.size(); i++) {
            list.set(i, resources.get(i).handle());
        }
        return list.address(0);
    }
}
