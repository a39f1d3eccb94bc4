package org.gleba.embed;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Arrays;

/** An application that has an OpenGL context of its own, current on the thread that made it. It uses nothing of Gleba. */
final class GlApplication implements AutoCloseable {
    private static final int EGL_PLATFORM_SURFACELESS = 0x31DD;
    private static final int EGL_OPENGL_API = 0x30A2;
    private static final int[] CORE_4_5 = {0x3098, 4, 0x30FB, 5, 0x30FD, 1, 0x3038};
    private static final int GL_TEXTURE_2D = 0x0DE1;
    private static final int GL_R32I = 0x8235;
    private static final int GL_RED_INTEGER = 0x8D94;
    private static final int GL_INT = 0x1404;
    private static final int GL_TEXTURE_MAG_FILTER = 0x2800;
    private static final int GL_TEXTURE_MIN_FILTER = 0x2801;
    private static final int GL_NEAREST = 0x2600;

    private final Arena arena = Arena.ofAuto();
    private final SymbolLookup egl = loadEgl();
    private final long display;
    private final long context;

    GlApplication() {
        display = call("eglGetPlatformDisplay", EGL_PLATFORM_SURFACELESS, 0, 0);
        assumeTrue(display != 0 && (int) call("eglInitialize", display, 0, 0) != 0, "needs EGL with no surface");
        call("eglBindAPI", EGL_OPENGL_API);
        context = call("eglCreateContext", display, 0, 0, address(CORE_4_5));
        assumeTrue(context != 0, "needs OpenGL 4.5");
        call("eglMakeCurrent", display, 0, 0, context);
    }

    private static SymbolLookup loadEgl() {
        try {
            return SymbolLookup.libraryLookup("libEGL.so.1", Arena.global());
        } catch (IllegalArgumentException missing) {
            return abort("needs EGL: " + missing.getMessage());
        }
    }

    /** Its storage takes no {@code glBufferSubData}. */
    int buffer(int... values) {
        MemorySegment name = arena.allocate(JAVA_INT);
        call("glCreateBuffers", 1, name.address());
        call("glNamedBufferStorage", name.get(JAVA_INT, 0), 4L * values.length, address(values), 0);
        return name.get(JAVA_INT, 0);
    }

    void fill(int buffer, int value) {
        call("glClearNamedBufferData", buffer, GL_R32I, GL_RED_INTEGER, GL_INT, address(value));
    }

    int[] read(int buffer, int count) {
        MemorySegment values = arena.allocate(JAVA_INT, count);
        call("glGetNamedBufferSubData", buffer, 0, values.byteSize(), values.address());
        return values.toArray(JAVA_INT);
    }

    /** One row of {@code i32}. */
    int texture(int... values) {
        MemorySegment out = arena.allocate(JAVA_INT);
        call("glCreateTextures", GL_TEXTURE_2D, 1, out.address());
        int name = out.get(JAVA_INT, 0);
        call("glTextureStorage2D", name, 1, GL_R32I, values.length, 1);
        call("glTextureSubImage2D", name, 0, 0, 0, values.length, 1, GL_RED_INTEGER, GL_INT, address(values));
        call("glTextureParameteri", name, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        call("glTextureParameteri", name, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        return name;
    }

    int[] texels(int texture, int count) {
        MemorySegment values = arena.allocate(JAVA_INT, count);
        call("glGetTextureImage", texture, 0, GL_RED_INTEGER, GL_INT, values.byteSize(), values.address());
        return values.toArray(JAVA_INT);
    }

    /** {@code kind} is {@code Buffer} or {@code Texture}. */
    void delete(String kind, int name) {
        call("glDelete" + kind + "s", 1, address(name));
    }

    boolean has(String kind, int name) {
        return (byte) call("glIs" + kind, name) != 0;
    }

    private long address(int... values) {
        return arena.allocateFrom(JAVA_INT, values).address();
    }

    /** On a 64-bit machine every integer and pointer travels in a word. */
    private long call(String function, long... arguments) {
        MemorySegment code = function.startsWith("egl")
                ? egl.findOrThrow(function)
                : MemorySegment.ofAddress(
                        call("eglGetProcAddress", arena.allocateFrom(function).address()));
        MemoryLayout[] words = new MemoryLayout[arguments.length];
        Arrays.fill(words, JAVA_LONG);
        try {
            return (long) Linker.nativeLinker()
                    .downcallHandle(code, FunctionDescriptor.of(JAVA_LONG, words))
                    .invokeWithArguments(Arrays.stream(arguments).boxed().toList());
        } catch (Throwable failure) {
            throw new AssertionError(function, failure);
        }
    }

    @Override
    public void close() {
        call("eglMakeCurrent", display, 0, 0, 0);
        call("eglDestroyContext", display, context);
    }
}
