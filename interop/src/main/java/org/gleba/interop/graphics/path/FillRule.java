package org.gleba.interop.graphics.path;

/** Which points are inside an outline, by how often it winds round them. */
public enum FillRule {
    NONZERO,
    EVENODD;

    /** Those of the available stencil bits that tell. */
    int mask(int available) {
        return this == EVENODD ? 1 : available;
    }
}
