package org.gleba.interop.cuda;

import static org.gleba.interop.cuda.CudaStatus.check;

import java.lang.foreign.Arena;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.gleba.interop.backend.KernelFacts;
import org.gleba.interop.backend.Preferences;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.cuda.bindings.CudaFacts;
import org.gleba.interop.loader.Slots;

/** What the driver tells of a {@code CUfunction}. */
final class CudaKernelFacts implements KernelFacts {
    private static final String PREFER = "set a kernel's preferences";
    private static final String OCCUPANCY = "work out a kernel's occupancy";

    private final CudaContext context;
    private final long function;
    private final Slots out = new Slots(Arena.ofAuto(), 2);

    CudaKernelFacts(CudaContext context, long function) {
        this.context = context;
        this.function = function;
    }

    @Override
    public SequencedMap<String, Object> attributes() {
        context.enter();
        CudaDevice device = context.device();
        long shared = attribute(CudaFacts.CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
        long mostShared = Math.max(
                device.attribute(CudaFacts.CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN),
                device.info().target().sharedBytes());
        SequencedMap<String, Object> attributes = new LinkedHashMap<>();
        attributes.put(MAX_BLOCK, attribute(Cuda.CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK));
        attributes.put(BLOCK_MULTIPLE, (long) device.info().target().warpSize());
        attributes.put(SHARED_MEMORY, shared);
        attributes.put(MAX_DYNAMIC_SHARED, mostShared - shared);
        attributes.put(PRIVATE_MEMORY, attribute(CudaFacts.CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES));
        attributes.put("constant_memory", attribute(CudaFacts.CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES));
        attributes.put("registers", attribute(CudaFacts.CU_FUNC_ATTRIBUTE_NUM_REGS));
        attributes.put("ptx_version", version(CudaFacts.CU_FUNC_ATTRIBUTE_PTX_VERSION));
        attributes.put("binary_version", version(CudaFacts.CU_FUNC_ATTRIBUTE_BINARY_VERSION));
        attributes.put("carveout", attribute(CudaFacts.CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT));
        return attributes;
    }

    @Override
    public int suggestedBlock(int sharedBytes) {
        allow(sharedBytes);
        check(
                CudaFacts.cuOccupancyMaxPotentialBlockSize(out.address(0), out.address(1), function, 0, sharedBytes, 0),
                OCCUPANCY);
        return out.getInt(1);
    }

    @Override
    public Occupancy occupancy(int block, int sharedBytes) {
        allow(sharedBytes);
        check(
                CudaFacts.cuOccupancyMaxActiveBlocksPerMultiprocessor(out.address(0), function, block, sharedBytes),
                OCCUPANCY);
        int blocks = out.getInt(0);
        int warp = context.device().info().target().warpSize();
        double room = context.device().attribute(CudaFacts.CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
        return new Occupancy(blocks, blocks * Math.ceilDiv(block, warp) * warp / room);
    }

    /** The driver finds room for no block at all until the kernel has asked for that much shared memory. */
    private void allow(int sharedBytes) {
        context.enter();
        int limit = CudaFacts.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
        if (sharedBytes > attribute(limit)) {
            check(CudaFacts.cuFuncSetAttribute(function, limit, sharedBytes), OCCUPANCY);
        }
    }

    @Override
    public void prefer(Preferences preferences) {
        context.enter();
        if (preferences.cache() != null) {
            check(CudaFacts.cuFuncSetCacheConfig(function, CudaPreferences.cacheCode(preferences.cache())), PREFER);
        }
        if (preferences.carveout() != null) {
            int carveout = CudaFacts.CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT;
            check(CudaFacts.cuFuncSetAttribute(function, carveout, preferences.carveout()), PREFER);
        }
        if (preferences.bankSize() != null) {
            int banks = CudaPreferences.bankCode(preferences.bankSize());
            check(CudaFacts.cuFuncSetSharedMemConfig(function, banks), PREFER);
        }
    }

    private String version(int which) {
        long version = attribute(which);
        return version / 10 + "." + version % 10;
    }

    private long attribute(int which) {
        check(Cuda.cuFuncGetAttribute(out.address(0), which, function), "read an attribute of a kernel");
        return out.getInt(0);
    }
}
