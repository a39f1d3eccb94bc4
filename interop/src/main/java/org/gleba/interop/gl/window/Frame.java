package org.gleba.interop.gl.window;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gl.bindings.Gl;
import org.gleba.interop.gl.bindings.GlWindows;
import org.gleba.interop.loader.Slots;

/** The picture that a window shows, as a texture. It is used with the window's context current, which may be 3.0. */
final class Frame {
    private final Slots names;
    private int width;
    private int height;

    Frame(Slots names) {
        this.names = names;
        GlWindows.glGenTextures(1, names.address(0));
        GlWindows.glGenFramebuffers(1, names.address(1));
    }

    int texture() {
        return names.getInt(0);
    }

    /** {@code pixels} is the address of RGBA rows from the bottom up, or 0 to leave the picture unknown. */
    void replace(int width, int height, long pixels) {
        GlWindows.glBindTexture(Gl.GL_TEXTURE_2D, texture());
        GlWindows.glTexImage2D(
                Gl.GL_TEXTURE_2D, 0, Gl.GL_RGBA8, width, height, 0, Gl.GL_RGBA, Gl.GL_UNSIGNED_BYTE, pixels);
        if (Gl.glGetError() != Gl.GL_NO_ERROR) {
            throw new GlebaError(
                    ErrorKind.MEMORY, "the display cannot hold a picture of " + width + " x " + height + " pixels");
        }
        this.width = width;
        this.height = height;
    }

    /** Copies the picture over the whole of the window's back buffer. */
    void paint(int windowWidth, int windowHeight) {
        GlWindows.glBindFramebuffer(GlWindows.GL_READ_FRAMEBUFFER, names.getInt(1));
        // Attaching it again is what shows this context the changes of another.
        GlWindows.glFramebufferTexture2D(
                GlWindows.GL_READ_FRAMEBUFFER, GlWindows.GL_COLOR_ATTACHMENT0, Gl.GL_TEXTURE_2D, texture(), 0);
        GlWindows.glBlitFramebuffer(
                0,
                0,
                width,
                height,
                0,
                0,
                windowWidth,
                windowHeight,
                GlWindows.GL_COLOR_BUFFER_BIT,
                GlWindows.GL_NEAREST);
    }

    /** A shared texture would outlive the context. */
    void delete() {
        GlWindows.glDeleteTextures(1, names.address(0));
    }
}
