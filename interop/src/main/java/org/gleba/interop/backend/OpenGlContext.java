package org.gleba.interop.backend;

/**
 * An OpenGL context as another driver needs to know it.
 *
 * @param display the EGL display, the X display, or WGL's device context
 * @param finish waits for OpenGL's work, on a thread where the context is current
 */
public record OpenGlContext(Api api, long display, long handle, Runnable finish) {
    public enum Api {
        EGL,
        GLX,
        WGL
    }
}
