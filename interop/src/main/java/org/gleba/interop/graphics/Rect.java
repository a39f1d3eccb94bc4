package org.gleba.interop.graphics;

/** Pixels of a canvas, counted from its top left corner. */
public record Rect(int x, int y, int width, int height) {
    /** OpenGL counts rows from the bottom. */
    int bottomIn(int canvasHeight) {
        return canvasHeight - y - height;
    }
}
