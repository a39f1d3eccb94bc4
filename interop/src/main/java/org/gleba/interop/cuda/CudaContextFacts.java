package org.gleba.interop.cuda;

import static org.gleba.interop.cuda.CudaStatus.check;

import java.lang.foreign.Arena;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.gleba.interop.backend.ContextFacts;
import org.gleba.interop.backend.Limit;
import org.gleba.interop.backend.Preferences;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.cuda.bindings.CudaFacts;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/** A CUDA context's limits and configuration. */
final class CudaContextFacts implements ContextFacts {
    private static final String READ = "read the context's configuration";
    private static final String PREFER = "set the context's preferences";

    private final CudaContext context;
    private final long handle;
    private final Slots out = new Slots(Arena.ofAuto(), 2);

    CudaContextFacts(CudaContext context, long handle) {
        this.context = context;
        this.handle = handle;
    }

    @Override
    public long freeMemory() {
        context.enter();
        check(Cuda.cuMemGetInfo_v2(out.address(0), out.address(1)), "read the device's free memory");
        return out.get(0);
    }

    @Override
    public Map<String, Object> attributes() {
        context.enter();
        Map<String, Object> attributes = new LinkedHashMap<>();
        check(CudaFacts.cuCtxGetApiVersion(handle, out.address(0)), READ);
        attributes.put("api_version", CudaDevice.versionText(out.getInt(0)));
        check(CudaFacts.cuCtxGetCacheConfig(out.address(0)), READ);
        attributes.put("cache", CudaPreferences.cacheOf(out.getInt(0)).toString());
        check(CudaFacts.cuCtxGetSharedMemConfig(out.address(0)), READ);
        attributes.put("bank_size", CudaPreferences.bankSizeOf(out.getInt(0)));
        return attributes;
    }

    @Override
    public Map<Limit, Long> limits() {
        context.enter();
        Map<Limit, Long> limits = new EnumMap<>(Limit.class);
        for (Limit limit : Limit.values()) {
            int status = CudaFacts.cuCtxGetLimit(out.address(0), codeOf(limit));
            if (!isLacking(status) && status != CudaFacts.CUDA_ERROR_INVALID_VALUE) {
                check(status, READ);
                limits.put(limit, out.get(0));
            }
        }
        return limits;
    }

    @Override
    public boolean setLimit(Limit limit, long value) {
        context.enter();
        int status = CudaFacts.cuCtxSetLimit(codeOf(limit), value);
        if (isLacking(status)) {
            return false;
        } else if (status == CudaFacts.CUDA_ERROR_INVALID_VALUE) {
            throw new GlebaError(
                    ErrorKind.VALUE, "the driver refuses " + value + " for the limit " + limit, hintFor(limit));
        }
        check(status, "set the limit " + limit + " to " + value);
        return true;
    }

    private static boolean isLacking(int status) {
        return status == CudaFacts.CUDA_ERROR_UNSUPPORTED_LIMIT || status == CudaFacts.CUDA_ERROR_NOT_SUPPORTED;
    }

    private static @Nullable String hintFor(Limit limit) {
        return switch (limit) {
            case PRINTF_BUFFER -> "it is fixed once a kernel that calls printf has run in the context";
            case HEAP -> "it is fixed once a kernel that calls malloc has run in the context";
            case STACK -> "it is the bytes for each thread, and cannot pass 512 KiB";
            default -> null;
        };
    }

    private static int codeOf(Limit limit) {
        return switch (limit) {
            case STACK -> CudaFacts.CU_LIMIT_STACK_SIZE;
            case PRINTF_BUFFER -> CudaFacts.CU_LIMIT_PRINTF_FIFO_SIZE;
            case HEAP -> CudaFacts.CU_LIMIT_MALLOC_HEAP_SIZE;
            case SYNC_DEPTH -> CudaFacts.CU_LIMIT_DEV_RUNTIME_SYNC_DEPTH;
            case PENDING_LAUNCHES -> CudaFacts.CU_LIMIT_DEV_RUNTIME_PENDING_LAUNCH_COUNT;
            case L2_FETCH -> CudaFacts.CU_LIMIT_MAX_L2_FETCH_GRANULARITY;
            case PERSISTING_L2 -> CudaFacts.CU_LIMIT_PERSISTING_L2_CACHE_SIZE;
        };
    }

    @Override
    public void prefer(Preferences preferences) {
        context.enter();
        if (preferences.cache() != null) {
            check(CudaFacts.cuCtxSetCacheConfig(CudaPreferences.cacheCode(preferences.cache())), PREFER);
        }
        if (preferences.bankSize() != null) {
            check(CudaFacts.cuCtxSetSharedMemConfig(CudaPreferences.bankCode(preferences.bankSize())), PREFER);
        }
    }
}
