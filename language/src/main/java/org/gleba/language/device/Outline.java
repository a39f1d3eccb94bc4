package org.gleba.language.device;

import java.util.List;

/** Names that an editor can offer without a driver. */
public final class Outline {
    private Outline() {}

    public static List<String> deviceMembers() {
        return DeviceValue.MEMBERS;
    }

    /** The named arguments of a launch; none for a value that is not a kernel. */
    public static List<String> launchOptions(Object callee) {
        if (callee instanceof ForeignKernelValue) {
            return LaunchOptions.NAMES;
        }
        return callee instanceof KernelValue ? List.of("threads", "grid", "block", "stream") : List.of();
    }
}
