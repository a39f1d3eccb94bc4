package org.gleba.interop.gl.window;

import java.util.List;

/** What the user has done with a window. The position is in pixels from its top left; the rest is since the last frame. */
public record Input(Pair position, Pair movement, Pair scroll, Presses keys, Presses buttons) {
    public record Pair(double x, double y) {}

    /** The names of those that are down, and of each that went down, in order. */
    public record Presses(List<String> held, List<String> pressed) {}
}
