package org.gleba.interop.backend;

import java.util.List;

/**
 * One kind of device. A back end hardly validates: the {@code gpu} package has done that, and never hands it a dead
 * handle, an empty range or one out of bounds. Its failures are {@link org.gleba.interop.error.GlebaError}s.
 */
public interface Backend {
    /** {@code cuda}, {@code opencl}, {@code gl} or {@code cpu}. */
    String kind();

    /** Whether a GPU of this kind is used without being asked for. */
    default boolean offersDefault() {
        return true;
    }

    /** Loads the driver when first called. With no driver or no device it is a {@code device} error that says why. */
    List<DriverDevice> devices();

    /** One entry for each library or other thing that this back end needs. Never throws. */
    List<Finding> diagnose();

    /** Likewise, for the libraries that only make it faster. */
    default List<Finding> diagnoseOptional() {
        return List.of();
    }

    /** {@code detail} says what was found; or what was tried, and how to get what is missing. */
    record Finding(String subject, boolean found, String detail) {}
}
