package org.gleba.interop.gpu;

import java.util.Arrays;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** Arithmetic on shapes. */
public final class Shapes {
    public static final int MAX_RANK = 16;

    private Shapes() {}

    public static String describe(long[] shape) {
        return Arrays.toString(shape);
    }

    /** The number of elements, after checking that a buffer can have this shape. */
    public static long checkedSize(long[] shape) {
        if (shape.length > MAX_RANK) {
            throw new GlebaError(ErrorKind.VALUE, "a buffer has at most " + MAX_RANK + " axes, not " + shape.length);
        }
        long product = 1;
        boolean empty = false;
        for (long extent : shape) {
            if (extent < 0) {
                throw new GlebaError(ErrorKind.VALUE, "the shape " + describe(shape) + " has a negative size");
            }
            empty |= extent == 0;
        }
        for (long extent : shape) {
            product = checkedProduct(product, Math.max(extent, 1), shape);
        }
        return empty ? 0 : product;
    }

    static long checkedProduct(long a, long b, long[] shape) {
        if (Math.multiplyHigh(a, b) != 0 || a * b < 0) {
            throw new GlebaError(
                    ErrorKind.MEMORY, "out of memory: no device can hold a buffer of shape " + describe(shape));
        }
        return a * b;
    }

    /** The strides, in elements, of C order. */
    static long[] strides(long[] shape) {
        long[] strides = new long[shape.length];
        long stride = 1;
        for (int axis = shape.length - 1; axis >= 0; axis--) {
            strides[axis] = stride;
            stride *= Math.max(shape[axis], 1);
        }
        return strides;
    }

    static long[] select(long[] perAxis, int[] axes) {
        long[] selected = new long[axes.length];
        for (int i = 0; i < axes.length; i++) {
            selected[i] = perAxis[axes[i]];
        }
        return selected;
    }

    /** The shape that both stretch to, by NumPy's rule. */
    public static long[] broadcast(long[] a, long[] b) {
        if (Arrays.equals(a, b)) {
            return a;
        }
        long[] result = new long[Math.max(a.length, b.length)];
        for (int back = 1; back <= result.length; back++) {
            long left = back <= a.length ? a[a.length - back] : 1;
            long right = back <= b.length ? b[b.length - back] : 1;
            if (left != right && left != 1 && right != 1) {
                throw new GlebaError(
                        ErrorKind.VALUE,
                        "the shapes " + describe(a) + " and " + describe(b) + " do not match",
                        "counting from the last axis, each pair of sizes must be equal, or one of them 1");
            }
            result[result.length - back] = left == 1 ? right : left;
        }
        return result;
    }
}
