package org.gleba.interop.cpu;

import java.util.List;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.backend.DriverDevice;
import org.jspecify.annotations.Nullable;

/** The built-in device, which compiles kernels to JVM bytecode and needs no driver. */
public final class CpuBackend implements Backend {
    private @Nullable CpuDevice device;

    @Override
    public String kind() {
        return "cpu";
    }

    @Override
    public synchronized List<DriverDevice> devices() {
        if (device == null) {
            device = new CpuDevice();
        }
        return List.of(device);
    }

    @Override
    public List<Finding> diagnose() {
        return List.of(new Finding("Java", true, "version " + Runtime.version() + ", which is all that it needs"));
    }
}
