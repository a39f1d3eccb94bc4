package org.gleba.interop.cuda;

import static org.gleba.interop.cuda.CudaStatus.check;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.loader.Drivers;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/** NVIDIA's GPUs, through the driver API and NVRTC. */
public final class CudaBackend implements Backend {
    private static final int CUDA_13 = 13_000;

    private @Nullable List<DriverDevice> devices;

    @Override
    public String kind() {
        return "cuda";
    }

    @Override
    public synchronized List<DriverDevice> devices() {
        if (devices == null) {
            devices = enumerate();
        }
        return devices;
    }

    @Override
    public List<Finding> diagnose() {
        List<Finding> findings = new ArrayList<>();
        findings.add(Drivers.CUDA.finding());
        if (findings.getFirst().found()) {
            findings.add(Drivers.devicesOf(this, "CUDA devices"));
        }
        findings.add(CudaCompiler.finding());
        return findings;
    }

    @Override
    public List<Finding> diagnoseOptional() {
        return List.of(Drivers.CUBLAS.finding(), Drivers.CUFFT.finding(), Drivers.NVTX.finding());
    }

    private static List<DriverDevice> enumerate() {
        Drivers.CUDA.require();
        check(Cuda.cuInit(0), "start CUDA");
        try (Arena arena = Arena.ofConfined()) {
            Slots out = new Slots(arena, 1);
            check(Cuda.cuDriverGetVersion(out.address(0)), "read the CUDA driver's version");
            int version = out.getInt(0);
            CudaCompiler.suit(version);
            if (version < CUDA_13) {
                // CUDA 13's libraries cannot start on an older driver. Its cuFFT has the version 12.
                Drivers.CUBLAS.tryLast(List.of(".so.13", "64_13.dll"));
                Drivers.CUFFT.tryLast(List.of(".so.12", "64_12.dll"));
            }
            check(Cuda.cuDeviceGetCount(out.address(0)), "count the CUDA devices");
            int count = out.getInt(0);
            if (count == 0) {
                throw CudaStatus.error(Cuda.CUDA_ERROR_NO_DEVICE, "start CUDA");
            }
            List<DriverDevice> found = new ArrayList<>();
            for (int ordinal = 0; ordinal < count; ordinal++) {
                check(Cuda.cuDeviceGet(out.address(0), ordinal), "find a CUDA device");
                found.add(new CudaDevice(out.getInt(0), version));
            }
            return List.copyOf(found);
        }
    }
}
