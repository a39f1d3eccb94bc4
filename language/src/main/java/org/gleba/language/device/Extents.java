package org.gleba.language.device;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.language.values.Arguments;
import org.gleba.language.values.BigInt;
import org.gleba.language.values.ListValue;
import org.gleba.language.values.Numbers;
import org.gleba.language.values.Values;

/** Shapes as scripts write them: a list of ints, or one int. */
public final class Extents {
    private Extents() {}

    public static ListValue toList(long[] shape) {
        Object[] items = new Object[shape.length];
        for (int axis = 0; axis < items.length; axis++) {
            items[axis] = shape[axis];
        }
        return new ListValue(items);
    }

    /** The sizes are not yet known to make sense. */
    public static long[] of(Arguments arguments, int position) {
        Object[] items = arguments.plain(position) instanceof ListValue list
                ? list.toArray()
                : new Object[] {arguments.get(position)};
        long[] shape = new long[items.length];
        for (int axis = 0; axis < shape.length; axis++) {
            items[axis] = Numbers.readIfInt(items[axis]);
            if (items[axis] instanceof Long extent) {
                shape[axis] = extent;
            } else if (items[axis] instanceof BigInt big) {
                throw big.value().signum() < 0
                        ? arguments.wrongValue(position, "has a negative size")
                        : new GlebaError(ErrorKind.MEMORY, "out of memory: no device can hold so many elements");
            } else {
                throw new GlebaError(
                        ErrorKind.TYPE,
                        "a shape is an int or a list of ints, and " + arguments.function() + " got "
                                + Values.describe(items[axis]),
                        switch (items[axis]) {
                            case Double _ -> "'/' gives a float, and '//' an int";
                            case BufferValue _ -> "for one like it, pass its .shape";
                            default -> null;
                        });
            }
        }
        return shape;
    }
}
