package org.gleba.interop.gl.base;

import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.bindings.Egl;
import org.gleba.interop.loader.CompilerChatter;
import org.gleba.interop.loader.Drivers;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/** Something on which EGL may be able to make contexts with no window or display. */
public final class EglDevice {
    private static final int MAX_DEVICES = 64;

    private final int platform;
    private final long device;
    private final List<String> extensions;

    private EglDevice(int platform, long device) {
        this.platform = platform;
        this.device = device;
        this.extensions = device == 0 ? List.of() : words(Egl.eglQueryDeviceStringEXT(device, Egl.EGL_EXTENSIONS));
    }

    /** Those that EGL lists. Some may not work, and one card may be listed by two drivers. */
    public static List<EglDevice> listed() {
        List<EglDevice> devices = new ArrayList<>();
        if (clientHas("EGL_EXT_platform_device")) {
            try (Arena arena = Arena.ofConfined()) {
                Slots handles = new Slots(arena, MAX_DEVICES);
                Slots count = new Slots(arena, 1);
                Egl.eglQueryDevicesEXT(MAX_DEVICES, handles.address(0), count.address(0));
                for (int i = 0; i < count.getInt(0); i++) {
                    devices.add(new EglDevice(Egl.EGL_PLATFORM_DEVICE_EXT, handles.get(i)));
                }
            }
        }
        return devices;
    }

    /** Mesa's own choice of device, if Mesa is there. */
    public static List<EglDevice> surfaceless() {
        return clientHas("EGL_MESA_platform_surfaceless")
                ? List.of(new EglDevice(Egl.EGL_PLATFORM_SURFACELESS_MESA, 0))
                : List.of();
    }

    private static boolean clientHas(String extension) {
        Drivers.EGL.require();
        return words(Egl.eglQueryString(0, Egl.EGL_EXTENSIONS)).contains(extension);
    }

    private static List<String> words(long text) {
        return text == 0 ? List.of() : List.of(Slots.text(text).split(" ", -1));
    }

    /** Such as {@code /dev/dri/card0}. */
    public @Nullable String drmFile() {
        long name = extensions.contains("EGL_EXT_device_drm")
                ? Egl.eglQueryDeviceStringEXT(device, Egl.EGL_DRM_DEVICE_FILE_EXT)
                : 0;
        return name == 0 ? null : Slots.text(name);
    }

    /** The number that CUDA has for the same card, or -1. */
    public long cudaDevice() {
        try (Arena arena = Arena.ofConfined()) {
            Slots number = new Slots(arena, 1);
            boolean known = extensions.contains("EGL_NV_device_cuda")
                    && Egl.eglQueryDeviceAttribEXT(device, Egl.EGL_CUDA_DEVICE_NV, number.address(0)) != 0;
            return known ? number.get(0) : -1;
        }
    }

    /** A new context, or a {@code device} error. */
    public GlSession open() {
        return GlSession.start(() -> CompilerChatter.without(this::makeContext));
    }

    /** The display is never terminated, since the rest of the process gets the same one for this device. */
    private NativeContext makeContext() {
        long display = Egl.eglGetPlatformDisplayEXT(platform, device, 0);
        if (display == 0 || Egl.eglInitialize(display, 0, 0) == 0 || Egl.eglBindAPI(Egl.EGL_OPENGL_API) == 0) {
            throw failure("start EGL's driver");
        }
        long context = create(display);
        if (context == 0) {
            throw failure("make a context of OpenGL 4.5");
        }
        if (Egl.eglMakeCurrent(display, 0, 0, context) == 0) {
            GlebaError failure = failure("use a context that has no window");
            Egl.eglDestroyContext(display, context);
            throw failure;
        }
        return new Context(display, context);
    }

    private static long create(long display) {
        try (Arena arena = Arena.ofConfined()) {
            int[] attributes = {
                Egl.EGL_CONTEXT_MAJOR_VERSION,
                4,
                Egl.EGL_CONTEXT_MINOR_VERSION,
                5,
                Egl.EGL_CONTEXT_OPENGL_PROFILE_MASK,
                Egl.EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                Egl.EGL_NONE
            };
            long list = arena.allocateFrom(ValueLayout.JAVA_INT, attributes).address();
            return Egl.eglCreateContext(display, 0, 0, list);
        }
    }

    private static GlebaError failure(String action) {
        int code = Egl.eglGetError();
        return new GlebaError(
                code == Egl.EGL_BAD_ALLOC ? ErrorKind.MEMORY : ErrorKind.DEVICE,
                "cannot " + action + " (EGL's error 0x" + Integer.toHexString(code) + ")");
    }

    private record Context(long display, long handle) implements NativeContext {
        @Override
        public Api api() {
            return Api.EGL;
        }

        @Override
        public void destroy() {
            Egl.eglMakeCurrent(display, 0, 0, 0);
            Egl.eglDestroyContext(display, handle);
            Egl.eglReleaseThread();
        }
    }
}
