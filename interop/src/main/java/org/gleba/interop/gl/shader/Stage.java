package org.gleba.interop.gl.shader;

import java.util.Locale;

/** A part of a program, in the order in which they run. */
public enum Stage {
    VERTEX,
    GEOMETRY,
    FRAGMENT,
    COMPUTE;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
