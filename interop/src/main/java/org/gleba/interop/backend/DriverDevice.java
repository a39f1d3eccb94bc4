package org.gleba.interop.backend;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A device as its back end has it. */
public interface DriverDevice {
    DeviceInfo info();

    /** Whatever else the driver can tell, in the order to show it. This is too slow for start-up. */
    default Map<String, Object> details() {
        return Map.of();
    }

    /** Whether this device can reach another one's memory directly. */
    default boolean canAccess(DriverDevice other) {
        return false;
    }

    default boolean sharesBetweenProcesses() {
        return false;
    }

    /** Whether it shares OpenGL's objects, but only in a context from {@link #openBeside}. */
    default boolean opensBesideOpenGl() {
        return false;
    }

    /** Called where OpenGL's context is current. Null if the driver cannot share with that one. */
    default @Nullable DriverContext openBeside(OpenGlContext gl) {
        return null;
    }

    /** Opens a context: the one that the process shares where {@code primary}, else a new one. */
    DriverContext open(boolean primary);
}
