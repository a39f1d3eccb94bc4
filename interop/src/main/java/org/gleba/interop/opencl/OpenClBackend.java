package org.gleba.interop.opencl;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.loader.Drivers;
import org.gleba.interop.loader.LargeStack;
import org.gleba.interop.loader.Slots;
import org.gleba.interop.opencl.bindings.OpenCl;
import org.jspecify.annotations.Nullable;

/** The devices of every OpenCL platform, GPUs first. */
public final class OpenClBackend implements Backend {
    private static final String POCL = "Portable Computing Language";
    private static final int MAX_HANDLES = 256;

    /** Signal handlers belong to the process, so the drivers are started once for all of it. */
    private static @Nullable List<DriverDevice> devices;

    @Override
    public String kind() {
        return "opencl";
    }

    @Override
    public List<DriverDevice> devices() {
        List<DriverDevice> found = start();
        if (found.isEmpty()) {
            throw new GlebaError(
                    ErrorKind.DEVICE,
                    "there is no OpenCL device",
                    "install your GPU's OpenCL driver, or PoCL (pocl-opencl-icd) to run on the processor");
        }
        return found;
    }

    @Override
    public List<Finding> diagnose() {
        Finding library = Drivers.OPENCL.finding();
        return library.found() ? List.of(library, Drivers.devicesOf(this, "OpenCL devices")) : List.of(library);
    }

    private static synchronized List<DriverDevice> start() {
        if (devices == null) {
            Drivers.OPENCL.require();
            devices = LargeStack.call(OpenClBackend::enumerate);
        }
        return devices;
    }

    private static List<DriverDevice> enumerate() {
        try (Arena arena = Arena.ofConfined();
                ThreadStacks _ = new ThreadStacks();
                Signals signals = new Signals()) {
            signals.declinePoclHandler();
            Slots count = new Slots(arena, 1);
            Slots platforms = new Slots(arena, MAX_HANDLES);
            Slots handles = new Slots(arena, MAX_HANDLES);
            List<DriverDevice> gpus = new ArrayList<>();
            List<DriverDevice> others = new ArrayList<>();
            int platformCount =
                    found(OpenCl.clGetPlatformIDs(MAX_HANDLES, platforms.address(0), count.address(0)), count);
            for (int i = 0; i < platformCount; i++) {
                long platform = platforms.get(i);
                long all = Integer.toUnsignedLong(OpenCl.CL_DEVICE_TYPE_ALL);
                int deviceCount = found(
                        OpenCl.clGetDeviceIDs(platform, all, MAX_HANDLES, handles.address(0), count.address(0)), count);
                boolean pocl = deviceCount > 0
                        && Info.platform(platform).text(OpenCl.CL_PLATFORM_NAME).equals(POCL);
                boolean takesSignals = pocl && !signals.settleLlvm();
                for (int j = 0; j < deviceCount; j++) {
                    OpenClDevice device = new OpenClDevice(platform, handles.get(j), pocl, takesSignals);
                    (device.info().gpu() ? gpus : others).add(device);
                }
            }
            gpus.addAll(others);
            return List.copyOf(gpus);
        }
    }

    /** A loader with no platform, or a platform with no device, answers with an error. */
    private static int found(int status, Slots count) {
        return status == OpenCl.CL_SUCCESS ? Math.min(count.getInt(0), MAX_HANDLES) : 0;
    }
}
