package org.gleba.interop.gpu;

import java.util.List;
import java.util.Locale;

/** Byte counts as people read them. */
public final class Sizes {
    private static final List<String> UNITS = List.of("KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

    private Sizes() {}

    public static String describe(long bytes) {
        if (bytes < 1024) {
            return bytes + " bytes";
        }
        int unit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
        return String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1024, unit), UNITS.get(unit - 1));
    }
}
