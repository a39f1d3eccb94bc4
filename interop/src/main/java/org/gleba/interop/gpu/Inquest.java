package org.gleba.interop.gpu;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;

/** Finds out which contexts a kernel's fault has spoilt, shuts them off, and tells the user what happened. */
final class Inquest {
    private Inquest() {}

    static GlebaError hold(DeviceLost failure, List<Device> devices) {
        List<DeviceContext> spoilt = new ArrayList<>();
        Set<String> lost = new LinkedHashSet<>();
        Map<String, Long> suspects = new LinkedHashMap<>();
        for (Device device : devices) {
            for (DeviceContext context : device.openContexts()) {
                if (context.provesSpoilt(suspects)) {
                    spoilt.add(context);
                    lost.add(device.id());
                }
            }
        }
        if (spoilt.isEmpty()) {
            return failure;
        }
        String culprit = suspects.isEmpty()
                ? "an unchecked kernel, or another library's,"
                : "kernel " + Suspects.describe(suspects);
        String where = String.join(" and ", lost);
        String remedy = "the buffers, modules and streams of "
                + (spoilt.size() == 1 ? "that context" : spoilt.size() + " contexts")
                + " are lost, while host values and other kinds of device still work; "
                + (failure.hint() == null ? "" : failure.hint() + "; ")
                + "run with --check to stop at the launch that does it";
        for (DeviceContext context : spoilt) {
            context.shutOff(new GlebaError(
                    ErrorKind.DEVICE,
                    "this context of " + context.device().id() + " cannot be used since " + culprit + " faulted",
                    remedy));
        }
        return new GlebaError(ErrorKind.DEVICE, culprit + " faulted on " + where + ": " + failure.reason(), remedy);
    }
}
