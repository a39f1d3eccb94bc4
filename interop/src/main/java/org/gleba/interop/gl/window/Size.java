package org.gleba.interop.gl.window;

/** A window's extent. That of a minimised one may be empty. */
public record Size(int width, int height) {
    public boolean isEmpty() {
        return width <= 0 || height <= 0;
    }
}
