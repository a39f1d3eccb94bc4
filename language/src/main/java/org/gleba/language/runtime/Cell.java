package org.gleba.language.runtime;

import org.jspecify.annotations.Nullable;

/** A variable that lives outside a frame. Numbers are held unboxed, so that a hot loop need not allocate. */
public class Cell {
    private static final Object LONG = new Object();
    private static final Object DOUBLE = new Object();

    private @Nullable Object content;
    private long integer;
    private double real;

    public final boolean isSet() {
        return content != null;
    }

    public final boolean isLong() {
        return content == LONG;
    }

    public final boolean isDouble() {
        return content == DOUBLE;
    }

    public final long getLong() {
        return integer;
    }

    public final double getDouble() {
        return real;
    }

    /** Null until the variable's declaration has run. */
    public final @Nullable Object get() {
        Object held = content;
        if (held == LONG) {
            return integer;
        }
        if (held == DOUBLE) {
            return real;
        }
        return held;
    }

    public final void setLong(long value) {
        integer = value;
        if (content != LONG) {
            content = LONG;
        }
    }

    public final void setDouble(double value) {
        real = value;
        if (content != DOUBLE) {
            content = DOUBLE;
        }
    }

    public final void set(Object value) {
        content = value;
    }
}
