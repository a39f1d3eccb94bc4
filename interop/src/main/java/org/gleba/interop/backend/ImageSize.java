package org.gleba.interop.backend;

/** A shape as drivers describe it. An axis that it lacks has the extent 1. */
public record ImageSize(int axes, long width, long height, long depth) {
    public static ImageSize of(long[] shape) {
        int axes = shape.length;
        return new ImageSize(axes, shape[axes - 1], axes > 1 ? shape[axes - 2] : 1, axes > 2 ? shape[0] : 1);
    }

    public long texels() {
        return width * height * depth;
    }
}
