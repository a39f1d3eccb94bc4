package org.gleba.interop.gl.base;

import org.gleba.interop.gl.bindings.Egl;
import org.gleba.interop.gl.bindings.Glx;
import org.gleba.interop.loader.Drivers;
import org.jspecify.annotations.Nullable;

/** The context that an application has made current on this thread. */
public record CurrentContext(Api api, long display, long handle) implements NativeContext {
    /** Null if there is none. */
    public static @Nullable CurrentContext find() {
        for (Api api : Api.values()) {
            long handle = isInstalled(api) ? handle(api) : 0;
            if (handle != 0) {
                return new CurrentContext(api, display(api), handle);
            }
        }
        return null;
    }

    private static boolean isInstalled(Api api) {
        return switch (api) {
            case EGL -> Drivers.EGL.has("eglGetCurrentContext");
            case GLX -> Drivers.GLX.has("glXGetCurrentContext");
            case WGL -> Drivers.GLX.has("wglGetCurrentContext");
        };
    }

    private static long handle(Api api) {
        return switch (api) {
            case EGL -> Egl.eglGetCurrentContext();
            case GLX -> Glx.glXGetCurrentContext();
            case WGL -> Glx.wglGetCurrentContext();
        };
    }

    private static long display(Api api) {
        return switch (api) {
            case EGL -> Egl.eglGetCurrentDisplay();
            case GLX -> Glx.glXGetCurrentDisplay();
            case WGL -> Glx.wglGetCurrentDC();
        };
    }

    boolean isCurrentHere() {
        return handle(api) == handle;
    }

    @Override
    public void destroy() {
        // It is the application's.
    }
}
