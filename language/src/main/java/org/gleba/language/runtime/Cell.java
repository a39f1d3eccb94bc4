package org.gleba.language.runtime;

import com.oracle.truffle.api.CompilerDirectives.TruffleBoundary;
import org.gleba.language.values.Lease;
import org.gleba.language.values.Leased;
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
            set(LONG);
        }
    }

    public final void setDouble(double value) {
        real = value;
        if (content != DOUBLE) {
            set(DOUBLE);
        }
    }

    /** Takes over the value's hold. */
    public final void set(Object value) {
        Object old = content;
        content = value;
        Lease.drop(old);
    }

    /** As {@link #get}, with a hold on the value. */
    public final @Nullable Object read() {
        Object value = get();
        return value instanceof Leased ? hold(value) : value;
    }

    /** If another thread has released the value, it has put a new one here first. */
    @TruffleBoundary
    private @Nullable Object hold(Object seen) {
        Object value = seen;
        while (value != null && !Lease.hold(value) && value != content) {
            value = get();
        }
        return value;
    }
}
