package org.gleba.interop.cpu;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.ir.Target;
import org.gleba.interop.loader.MachineMemory;

/** The machine's cores and memory, which all of the device's contexts share. */
final class CpuDevice implements DriverDevice {
    static final int MAX_BLOCK = 1024;
    private static final int SHARED_BYTES = 64 * 1024;

    private final DeviceInfo info;
    private final NativeHeap heap;
    private final Workers workers;

    CpuDevice() {
        int cores = Runtime.getRuntime().availableProcessors();
        long memory = MachineMemory.bytes();
        // The JVM and the system need some too.
        long usable = memory - memory / 8;
        String architecture = System.getProperty("os.arch");
        SequencedMap<String, Object> attributes = new LinkedHashMap<>();
        attributes.put("architecture", architecture);
        attributes.put("java_version", System.getProperty("java.version"));
        info = new DeviceInfo(
                architecture + " processor, " + cores + (cores == 1 ? " core" : " cores"),
                false,
                memory,
                usable,
                cores,
                List.of(MAX_BLOCK, MAX_BLOCK, MAX_BLOCK),
                new Target(true, true, 0, true, MAX_BLOCK, SHARED_BYTES),
                attributes);
        heap = new NativeHeap(usable);
        workers = new Workers(cores);
    }

    @Override
    public DeviceInfo info() {
        return info;
    }

    @Override
    public DriverContext open(boolean primary) {
        return new CpuContext(heap, workers);
    }
}
