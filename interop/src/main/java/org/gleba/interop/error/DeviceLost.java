package org.gleba.interop.error;

import org.jspecify.annotations.Nullable;

/** A driver's status that may mean that a kernel has faulted and spoilt its context, whichever call reports it. */
public final class DeviceLost extends GlebaError {
    private final String reason;

    /** {@code action} follows "cannot", and {@code reason} is the driver's. */
    public DeviceLost(String action, String reason, @Nullable String hint) {
        super(ErrorKind.DEVICE, "cannot " + action + ": " + reason, hint);
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
