package org.gleba.interop.backend;

import java.util.Locale;

/** Where a buffer's bytes live. Kernels can use all of these. */
public enum MemoryKind {
    DEVICE,
    /** Page-locked host memory, which the device copies to and from at full speed. */
    PINNED,
    /** Page-locked host memory that is meant to be read in place by kernels. */
    MAPPED,
    /** Memory that the driver moves to whichever side touches it. */
    MANAGED;

    public boolean isPageLocked() {
        return this == PINNED || this == MAPPED;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
