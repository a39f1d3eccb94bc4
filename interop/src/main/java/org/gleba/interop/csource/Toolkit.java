package org.gleba.interop.csource;

import org.jspecify.annotations.Nullable;

/** The CUDA toolkit's headers for device code. */
final class Toolkit {
    private Toolkit() {}

    /** The conda-forge package that has a header, or null if it is not the toolkit's. */
    static @Nullable String packageOf(String header) {
        if (startsWithAny(header, "cuda/", "cub/", "thrust/", "nv/")) {
            return "cuda-cccl";
        }
        if (header.startsWith("curand")) {
            return "libcurand-dev";
        }
        if (startsWithAny(header, "crt/", "mma.h")) {
            return "cuda-crt";
        }
        boolean runtime = startsWithAny(
                header,
                "cuda_fp",
                "cuda_bf16",
                "cuda_pipeline",
                "cuda_awbarrier",
                "cooperative_groups",
                "cuComplex.h",
                "math_constants.h");
        return runtime ? "cuda-cudart-dev" : null;
    }

    private static boolean startsWithAny(String header, String... prefixes) {
        for (String prefix : prefixes) {
            if (header.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
