package org.gleba.interop.backend;

/** A device as its back end has it. */
public interface DriverDevice {
    DeviceInfo info();

    /** Opens a context: the one that the process shares where {@code primary}, else a new one. */
    DriverContext open(boolean primary);
}
