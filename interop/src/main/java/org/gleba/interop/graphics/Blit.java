package org.gleba.interop.graphics;

import org.jspecify.annotations.Nullable;

/**
 * How a picture is put on a canvas.
 *
 * @param area what it is stretched over; null for the whole canvas
 * @param flip whether its row 0 goes to the bottom
 */
public record Blit(
        @Nullable Rect area,
        boolean linear,
        boolean flip,
        @Nullable Blend blend,
        int target) {
    Blit flipped() {
        return new Blit(area, linear, !flip, blend, target);
    }

    Raster raster() {
        return new Raster(blend, null, true, null, area, null, null, 1, false);
    }
}
