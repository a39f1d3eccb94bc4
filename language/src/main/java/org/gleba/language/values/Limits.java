package org.gleba.language.values;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** The sizes past which host values are refused at once, as {@code memory} errors. */
public final class Limits {
    public static final int INT_BITS = 1 << 22;
    public static final int STRING_LENGTH = 1 << 29;
    public static final int LIST_LENGTH = 1 << 28;

    private Limits() {}

    public static void checkIntBits(double bits) {
        if (bits > INT_BITS) {
            throw tooLarge("int", INT_BITS + " bits");
        }
    }

    public static int stringLength(double length) {
        if (length > STRING_LENGTH) {
            throw tooLarge("string", STRING_LENGTH + " characters");
        }
        return (int) length;
    }

    public static int listLength(double length) {
        if (length > LIST_LENGTH) {
            throw tooLarge("list", LIST_LENGTH + " items");
        }
        return (int) length;
    }

    private static GlebaError tooLarge(String type, String limit) {
        return new GlebaError(ErrorKind.MEMORY, "this " + type + " would be too large", "the limit is " + limit);
    }
}
