package org.gleba.stdlib.capture;

import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.gpu.DeviceContext;
import org.jspecify.annotations.Nullable;

/** Tells a launch that went wrong on the device from one that was refused. */
final class Faulting {
    private Faulting() {}

    /** Runs a launch to its end, and gives its fault. An error from before it reached the device is thrown. */
    static @Nullable GlebaError run(DeviceContext context, Runnable launch) {
        long earlier = context.stats().launches();
        try {
            launch.run();
            context.sync();
            return null;
        } catch (DeviceLost lost) {
            return lost;
        } catch (GlebaError error) {
            if (context.stats().launches() == earlier) {
                throw error;
            }
            return error;
        }
    }
}
