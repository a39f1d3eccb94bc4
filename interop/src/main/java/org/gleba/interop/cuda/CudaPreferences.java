package org.gleba.interop.cuda;

import org.gleba.interop.backend.Preferences.Cache;
import org.gleba.interop.cuda.bindings.CudaFacts;

/** The driver's codes for preferences, which kernels and contexts share. */
final class CudaPreferences {
    private CudaPreferences() {}

    static int cacheCode(Cache cache) {
        return switch (cache) {
            case NONE -> CudaFacts.CU_FUNC_CACHE_PREFER_NONE;
            case SHARED -> CudaFacts.CU_FUNC_CACHE_PREFER_SHARED;
            case L1 -> CudaFacts.CU_FUNC_CACHE_PREFER_L1;
            case EQUAL -> CudaFacts.CU_FUNC_CACHE_PREFER_EQUAL;
        };
    }

    static Cache cacheOf(int code) {
        for (Cache cache : Cache.values()) {
            if (cacheCode(cache) == code) {
                return cache;
            }
        }
        return Cache.NONE;
    }

    static int bankCode(int bytes) {
        return switch (bytes) {
            case Integer.BYTES -> CudaFacts.CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE;
            case Long.BYTES -> CudaFacts.CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE;
            default -> CudaFacts.CU_SHARED_MEM_CONFIG_DEFAULT_BANK_SIZE;
        };
    }

    static long bankSizeOf(int code) {
        return code == CudaFacts.CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE ? Long.BYTES : Integer.BYTES;
    }
}
