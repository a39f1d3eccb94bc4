package org.gleba.interop.cuda;

import static org.gleba.interop.cuda.CudaStatus.check;

import java.lang.foreign.Arena;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.cuda.bindings.CudaMemory;
import org.gleba.interop.ir.Target;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/** One GPU. Nothing is asked of the driver until it is needed. */
final class CudaDevice implements DriverDevice {
    private static final int NAME_BYTES = 256;

    private final int handle;
    private final int driverVersion;
    private @Nullable DeviceInfo info;

    CudaDevice(int handle, int driverVersion) {
        this.handle = handle;
        this.driverVersion = driverVersion;
    }

    int handle() {
        return handle;
    }

    int driverVersion() {
        return driverVersion;
    }

    /** The compute capability as NVRTC counts it: 90 for 9.0. */
    int architecture() {
        return attribute(Cuda.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) * 10
                + attribute(Cuda.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    }

    /** The driver counts 12.4 as 12040. */
    static String versionText(int version) {
        return version / 1000 + "." + version % 1000 / 10;
    }

    int registersPerBlock() {
        return attribute(Cuda.CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK);
    }

    @Override
    public synchronized DeviceInfo info() {
        if (info == null) {
            info = describe();
        }
        return info;
    }

    @Override
    public Map<String, Object> details() {
        return CudaDetails.of(handle);
    }

    @Override
    public boolean canAccess(DriverDevice other) {
        return other instanceof CudaDevice peer && CudaPeers.canAccess(this, peer);
    }

    @Override
    public boolean sharesBetweenProcesses() {
        return attribute(CudaMemory.CU_DEVICE_ATTRIBUTE_IPC_EVENT_SUPPORTED) != 0;
    }

    @Override
    public DriverContext open(boolean primary) {
        return new CudaContext(this, primary);
    }

    private DeviceInfo describe() {
        try (Arena arena = Arena.ofConfined()) {
            long name = arena.allocate(NAME_BYTES + 1).address();
            check(Cuda.cuDeviceGetName(name, NAME_BYTES, handle), "read the device's name");
            Slots memory = new Slots(arena, 1);
            check(Cuda.cuDeviceTotalMem_v2(memory.address(0), handle), "read the device's memory size");
            Target target = new Target(
                    true,
                    true,
                    attribute(Cuda.CU_DEVICE_ATTRIBUTE_WARP_SIZE),
                    false,
                    attribute(Cuda.CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
                    attribute(Cuda.CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK));
            List<Integer> maxBlockShape = List.of(
                    attribute(Cuda.CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X),
                    attribute(Cuda.CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y),
                    attribute(Cuda.CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z));
            int units = attribute(Cuda.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
            return new DeviceInfo(
                    Slots.text(name), true, memory.get(0), memory.get(0), units, maxBlockShape, target, attributes());
        }
    }

    private SequencedMap<String, Object> attributes() {
        SequencedMap<String, Object> attributes = new LinkedHashMap<>();
        int architecture = architecture();
        attributes.put("compute_capability", architecture / 10 + "." + architecture % 10);
        attributes.put("driver_version", versionText(driverVersion));
        attributes.put("l2_cache", (long) attribute(Cuda.CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE));
        return Collections.unmodifiableSequencedMap(attributes);
    }

    int attribute(int which) {
        try (Arena arena = Arena.ofConfined()) {
            Slots out = new Slots(arena, 1);
            check(Cuda.cuDeviceGetAttribute(out.address(0), which, handle), "read an attribute of the device");
            return out.getInt(0);
        }
    }
}
