package org.gleba.interop.ir;

import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * How coordinates become a value. Texel {@code i} has its centre at {@code i + 0.5}.
 *
 * @param linear whether the nearest texels are blended, rather than the one that holds the point taken
 * @param wraps for each coordinate, {@code x} first
 * @param normalized whether an axis runs from 0 to 1, rather than to its extent
 */
public record Sampling(boolean linear, List<Wrap> wraps, boolean normalized) {
    /** What lies beyond the edge. {@code toString} gives the name that scripts use. */
    public enum Wrap {
        CLAMP,
        /** Zeros. */
        BORDER,
        REPEAT,
        MIRROR;

        public boolean isPeriodic() {
            return this == REPEAT || this == MIRROR;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public boolean wrapsAlike() {
        return Collections.frequency(wraps, wraps.getFirst()) == wraps.size();
    }

    /** No hardware does this. */
    public boolean repeatsInTexels() {
        return !normalized && (wraps.contains(Wrap.REPEAT) || wraps.contains(Wrap.MIRROR));
    }
}
