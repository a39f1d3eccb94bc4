package org.gleba.interop.gl.base;

/** An OpenGL context as its window system knows it. It is current on the thread that made or found it. */
public interface NativeContext {
    enum Api {
        EGL,
        GLX,
        WGL
    }

    Api api();

    /** The EGL display, the X display, or WGL's device context. */
    long display();

    long handle();

    /** Called once, on the context's thread, when its session has ended. */
    void destroy();
}
