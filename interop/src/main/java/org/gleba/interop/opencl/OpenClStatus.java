package org.gleba.interop.opencl;

import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.opencl.bindings.OpenCl;

/** Turns OpenCL's statuses into errors. */
final class OpenClStatus {
    private OpenClStatus() {}

    /** {@code action} follows "cannot". */
    static void check(int status, String action) {
        if (status != OpenCl.CL_SUCCESS) {
            throw error(status, action);
        }
    }

    static GlebaError error(int status, String action) {
        boolean memory = status == OpenCl.CL_MEM_OBJECT_ALLOCATION_FAILURE
                || status == OpenCl.CL_OUT_OF_HOST_MEMORY
                || status == OpenCl.CL_INVALID_BUFFER_SIZE;
        String reason = switch (status) {
            case OpenCl.CL_DEVICE_NOT_AVAILABLE -> "the device is not available";
            case OpenCl.CL_COMPILER_NOT_AVAILABLE -> "the driver has no compiler";
            case OpenCl.CL_OUT_OF_RESOURCES -> "the device ran out of resources, or a kernel failed on it";
            case OpenCl.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST -> "earlier work failed on the device";
            case OpenCl.CL_INVALID_WORK_GROUP_SIZE -> "the block is too large for this kernel";
            default -> memory ? "out of memory" : "the driver refused";
        };
        String described = reason + " (OpenCL error " + status + ")";
        // OpenCL has no status for a kernel's fault, and each driver picks others.
        return memory
                ? new GlebaError(ErrorKind.MEMORY, "cannot " + action + ": " + described)
                : new DeviceLost(action, described, null);
    }
}
