package org.gleba.interop.cuda;

import java.lang.foreign.Arena;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.error.DeviceLost;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/** Turns the driver's statuses into errors. */
final class CudaStatus {
    private CudaStatus() {}

    /** {@code action} follows "cannot". */
    static void check(int status, String action) {
        if (status != Cuda.CUDA_SUCCESS) {
            throw error(status, action);
        }
    }

    static GlebaError error(int status, String action) {
        if (followsFault(status)) {
            return new DeviceLost(action, describe(status), "CUDA cannot be used again until the process restarts");
        }
        ErrorKind kind = status == Cuda.CUDA_ERROR_OUT_OF_MEMORY ? ErrorKind.MEMORY : ErrorKind.DEVICE;
        return new GlebaError(kind, "cannot " + action + ": " + describe(status), hint(status));
    }

    private static String describe(int status) {
        try (Arena arena = Arena.ofConfined()) {
            Slots texts = new Slots(arena, 2);
            boolean known = Cuda.cuGetErrorString(status, texts.address(0)) == Cuda.CUDA_SUCCESS
                    && Cuda.cuGetErrorName(status, texts.address(1)) == Cuda.CUDA_SUCCESS;
            return known ? Slots.text(texts.get(0)) + " (" + Slots.text(texts.get(1)) + ")" : "CUDA error " + status;
        }
    }

    private static @Nullable String hint(int status) {
        return switch (status) {
            case Cuda.CUDA_ERROR_NO_DEVICE ->
                "check that nvidia-smi lists a GPU, and that CUDA_VISIBLE_DEVICES does not hide it";
            case Cuda.CUDA_ERROR_STUB_LIBRARY ->
                "the toolkit's stub was loaded; take its stubs folder off the library path";
            case Cuda.CUDA_ERROR_SYSTEM_DRIVER_MISMATCH ->
                "NVIDIA's driver is only partly updated; a reboot usually completes it";
            case Cuda.CUDA_ERROR_INVALID_IMAGE,
                    Cuda.CUDA_ERROR_NO_BINARY_FOR_GPU,
                    Cuda.CUDA_ERROR_UNSUPPORTED_PTX_VERSION ->
                "NVRTC may be newer than the driver; update the driver, or set GLEBA_NVRTC_LIBRARY to an older NVRTC";
            default -> null;
        };
    }

    private static boolean followsFault(int status) {
        return switch (status) {
            case Cuda.CUDA_ERROR_ILLEGAL_ADDRESS,
                    Cuda.CUDA_ERROR_LAUNCH_TIMEOUT,
                    Cuda.CUDA_ERROR_ASSERT,
                    Cuda.CUDA_ERROR_HARDWARE_STACK_ERROR,
                    Cuda.CUDA_ERROR_ILLEGAL_INSTRUCTION,
                    Cuda.CUDA_ERROR_MISALIGNED_ADDRESS,
                    Cuda.CUDA_ERROR_INVALID_ADDRESS_SPACE,
                    Cuda.CUDA_ERROR_INVALID_PC,
                    Cuda.CUDA_ERROR_LAUNCH_FAILED -> true;
            default -> false;
        };
    }
}
