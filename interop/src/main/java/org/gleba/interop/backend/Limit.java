package org.gleba.interop.backend;

import java.util.Locale;

/** A resource that a context sets aside for its kernels. All are in bytes, but for the two counts. */
public enum Limit {
    STACK,
    PRINTF_BUFFER,
    HEAP,
    SYNC_DEPTH,
    PENDING_LAUNCHES,
    L2_FETCH,
    PERSISTING_L2;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
