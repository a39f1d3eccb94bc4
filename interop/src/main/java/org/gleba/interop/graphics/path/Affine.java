package org.gleba.interop.graphics.path;

/** The map of (x, y) to (a x + c y + e, b x + d y + f), as in SVG's {@code matrix}. */
public record Affine(float a, float b, float c, float d, float e, float f) {
    public static final Affine IDENTITY = new Affine(1, 0, 0, 1, 0, 0);

    /** Scales, then turns from x towards y, then moves. */
    public static Affine of(float scaleX, float scaleY, double radians, float x, float y) {
        float cos = (float) Math.cos(radians);
        float sin = (float) Math.sin(radians);
        return new Affine(cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY, x, y);
    }

    /** Whether it leaves no area, which the driver cannot draw with. */
    boolean flattens() {
        return a * d == b * c;
    }

    float[] toArray() {
        return new float[] {a, b, c, d, e, f};
    }
}
