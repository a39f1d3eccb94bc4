package org.gleba.interop.backend;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Hints on how a GPU should use its on-chip memory. A null part leaves that choice as it is.
 *
 * @param carveout the percentage that is to be shared memory, or -1 for the driver's choice
 * @param bankSize the bytes of a bank of shared memory: 4, 8, or 0 for the driver's choice
 */
public record Preferences(
        @Nullable Cache cache,
        @Nullable Integer carveout,
        @Nullable Integer bankSize) {
    /** Which is to be the larger of the first-level cache and shared memory. */
    public enum Cache {
        NONE,
        SHARED,
        L1,
        EQUAL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** These, and the earlier ones for the choices that these leave open. */
    public Preferences over(@Nullable Preferences earlier) {
        if (earlier == null) {
            return this;
        }
        return new Preferences(
                cache != null ? cache : earlier.cache,
                carveout != null ? carveout : earlier.carveout,
                bankSize != null ? bankSize : earlier.bankSize);
    }
}
