package org.gleba.language.graphics;

import org.gleba.interop.graphics.Rect;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Numbers;
import org.jspecify.annotations.Nullable;

/** Reads sizes and rectangles in pixels. */
final class Pixels {
    /** Beyond any driver's canvas, yet within the range in which OpenGL places a viewport. */
    private static final int FARTHEST = 32767;

    private Pixels() {}

    /** For a number whose real limit is checked later. */
    static int small(Arguments arguments, int position) {
        long number = arguments.integer(position);
        if (number != (int) number) {
            throw arguments.wrongValue(position, "is out of range");
        }
        return (int) number;
    }

    /** Null if the argument is absent. */
    static @Nullable Rect rect(Arguments arguments, int position) {
        if (!arguments.has(position)) {
            return null;
        }
        if (!(arguments.plain(position) instanceof ListValue list) || list.size() != 4) {
            throw arguments.wrongType(position, "a list of x, y, width and height");
        }
        int[] numbers = new int[4];
        for (int i = 0; i < numbers.length; i++) {
            if (!(Numbers.readIfInt(list.get(i)) instanceof Long number) || number < -FARTHEST || number > FARTHEST) {
                throw arguments.wrongValue(position, "must hold whole numbers of pixels, up to " + FARTHEST);
            } else if (i >= 2 && number < 0) {
                throw arguments.wrongValue(position, "cannot have a negative size");
            }
            numbers[i] = number.intValue();
        }
        return new Rect(numbers[0], numbers[1], numbers[2], numbers[3]);
    }
}
