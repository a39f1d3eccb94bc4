package org.gleba.language.values;

import org.jspecify.annotations.Nullable;

/** A value that stands for device memory. */
public abstract class Leased extends GlebaValue {
    /** Views share it. Without one, the memory is the collector's. */
    protected final @Nullable Lease lease;

    protected Leased(@Nullable Lease lease) {
        this.lease = lease;
    }

    /** What a built-in function or a dtype gives when this is among its arguments; null if it is nothing special. */
    protected abstract @Nullable Object answer(GlebaValue callee, Object[] arguments, String[] names);

    /** The {@link #answer} of the first such argument. */
    static @Nullable Object intercept(GlebaValue callee, Object[] arguments, String[] names) {
        for (Object argument : arguments) {
            if (argument instanceof Leased leased) {
                return leased.answer(callee, arguments, names);
            }
        }
        return null;
    }
}
