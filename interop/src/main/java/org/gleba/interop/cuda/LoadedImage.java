package org.gleba.interop.cuda;

import static org.gleba.interop.cuda.CudaStatus.check;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.cuda.bindings.CudaFacts;
import org.gleba.interop.cuda.bindings.CudaLoading;
import org.gleba.interop.cuda.code.AssemblerLog;
import org.gleba.interop.cuda.code.ModuleImage;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.loader.Drivers;
import org.gleba.interop.loader.Slots;
import org.jspecify.annotations.Nullable;

/** A {@code CUmodule}. Its context must be current. */
final class LoadedImage {
    /** Where a variable lies. */
    record Memory(long address, long bytes) {}

    private static final int LOG_BYTES = 32 * 1024;
    private static final String READ_KERNELS = "list a module's kernels";

    private final Slots out = new Slots(Arena.ofAuto(), 2);
    private final long handle;
    private final List<Diagnostic> diagnostics;
    private String log = "";

    /** {@code usersPtx} is whether the user wrote the image's PTX. */
    LoadedImage(ModuleImage image, Map<Integer, Long> jit, boolean usersPtx) {
        int status = image.binary().length == 0 ? Cuda.CUDA_ERROR_NO_BINARY_FOR_GPU : load(image.binary(), jit);
        if (status == Cuda.CUDA_ERROR_NO_BINARY_FOR_GPU && !image.ptx().isEmpty()) {
            status = load(image.ptx().getBytes(StandardCharsets.UTF_8), jit);
        }
        diagnostics = log.isEmpty() ? List.of() : AssemblerLog.parse(log, usersPtx);
        String refusal = refusal(status);
        if (refusal != null) {
            throw Failures.of(diagnostics, refusal + "\n" + log);
        }
        check(status, "load a module");
        handle = out.get(0);
    }

    private int load(byte[] code, Map<Integer, Long> jit) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment errors = arena.allocate(LOG_BYTES + 1);
            MemorySegment remarks = arena.allocate(LOG_BYTES + 1);
            Map<Integer, Long> options = new LinkedHashMap<>(jit);
            options.put(CudaLoading.CU_JIT_ERROR_LOG_BUFFER, errors.address());
            options.put(CudaLoading.CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, (long) LOG_BYTES);
            options.put(CudaLoading.CU_JIT_INFO_LOG_BUFFER, remarks.address());
            options.put(CudaLoading.CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, (long) LOG_BYTES);
            MemorySegment codes = arena.allocate((long) options.size() * Integer.BYTES, Integer.BYTES);
            Slots values = new Slots(arena, options.size());
            int count = 0;
            for (Map.Entry<Integer, Long> option : options.entrySet()) {
                codes.setAtIndex(ValueLayout.JAVA_INT, count, option.getKey());
                values.set(count++, option.getValue());
            }
            // The zeros after the code end PTX.
            MemorySegment copy = arena.allocate((long) code.length + Long.BYTES, Long.BYTES);
            copy.copyFrom(MemorySegment.ofArray(code));
            int status = CudaLoading.cuModuleLoadDataEx(
                    out.address(0), copy.address(), count, codes.address(), values.address(0));
            log = (errors.getString(0) + "\n" + remarks.getString(0)).strip();
            return status;
        }
    }

    /** Null unless the code is at fault. */
    private static @Nullable String refusal(int status) {
        return switch (status) {
            case Cuda.CUDA_ERROR_NO_BINARY_FOR_GPU ->
                "the module has no code for this GPU\nbuild it for the device's compute capability, or as PTX";
            case Cuda.CUDA_ERROR_UNSUPPORTED_PTX_VERSION ->
                "the PTX is too new for the driver\nupdate the driver, or use an older CUDA compiler";
            case CudaLoading.CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND ->
                "the module uses a symbol that it does not define";
            case Cuda.CUDA_ERROR_INVALID_IMAGE,
                    // What a fatbin's damaged compression gives.
                    CudaLoading.CUDA_ERROR_UNKNOWN,
                    CudaLoading.CUDA_ERROR_INVALID_PTX,
                    CudaLoading.CUDA_ERROR_INVALID_SOURCE,
                    CudaLoading.CUDA_ERROR_SHARED_OBJECT_INIT_FAILED -> "the CUDA driver rejected the module's code";
            default -> null;
        };
    }

    /** What the driver's compiler had to say. */
    List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    long function(String symbol) {
        try (Arena arena = Arena.ofConfined()) {
            check(
                    Cuda.cuModuleGetFunction(
                            out.address(0), handle, arena.allocateFrom(symbol).address()),
                    "load a kernel");
            return out.get(0);
        }
    }

    @Nullable
    Memory variable(String symbol) {
        try (Arena arena = Arena.ofConfined()) {
            int status = CudaLoading.cuModuleGetGlobal_v2(
                    out.address(0),
                    out.address(1),
                    handle,
                    arena.allocateFrom(symbol).address());
            if (status == CudaLoading.CUDA_ERROR_NOT_FOUND) {
                return null;
            }
            check(status, "find a module's variable");
            return new Memory(out.get(0), out.get(1));
        }
    }

    /** The symbols of its kernels, which drivers tell from CUDA 12.4 on. */
    List<String> symbols() {
        check(CudaLoading.cuModuleGetFunctionCount(out.address(0), handle), READ_KERNELS);
        int count = out.getInt(0);
        List<String> symbols = new ArrayList<>();
        if (count == 0) {
            return symbols;
        }
        try (Arena arena = Arena.ofConfined()) {
            Slots functions = new Slots(arena, count);
            check(CudaLoading.cuModuleEnumerateFunctions(functions.address(0), count, handle), READ_KERNELS);
            for (int i = 0; i < count; i++) {
                check(CudaLoading.cuFuncGetName(out.address(0), functions.get(i)), READ_KERNELS);
                symbols.add(Slots.text(out.get(0)));
            }
        }
        Collections.sort(symbols);
        return symbols;
    }

    /** The sizes of a kernel's parameters; null if the driver is too old to tell. */
    @Nullable
    List<Integer> parameterSizes(long function) {
        if (!Drivers.CUDA.has("cuFuncGetParamInfo")) {
            return null;
        }
        List<Integer> sizes = new ArrayList<>();
        while (true) {
            int status = CudaLoading.cuFuncGetParamInfo(function, sizes.size(), out.address(0), out.address(1));
            // The driver has no count to give, and calls an index past the end an invalid value.
            if (status == CudaFacts.CUDA_ERROR_INVALID_VALUE) {
                return sizes;
            }
            check(status, "read a kernel's parameters");
            sizes.add((int) out.get(1));
        }
    }

    void unload() {
        Cuda.cuModuleUnload(handle);
    }
}
