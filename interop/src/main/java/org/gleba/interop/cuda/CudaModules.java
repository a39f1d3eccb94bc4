package org.gleba.interop.cuda;

import static org.gleba.interop.cuda.CudaStatus.check;

import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.List;
import org.gleba.interop.cache.DiskCache;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.cuda.bindings.CudaFacts;
import org.gleba.interop.loader.Host;
import org.gleba.interop.loader.Slots;
import org.gleba.interop.loader.ToolkitHeaders;
import org.jspecify.annotations.Nullable;

/** Loads source into the current context, by way of the disk cache. */
final class CudaModules {
    /** A module, and one kernel in it whose registers allow {@code maxBlock} threads. */
    record Loaded(long module, long function, int maxBlock) {}

    private final CudaDevice device;
    private @Nullable String compiler;
    private @Nullable ToolkitHeaders toolkit;
    private int oldestTarget = Integer.MAX_VALUE;

    CudaModules(CudaDevice device) {
        this.device = device;
    }

    /** See {@link CudaCompiler#identity}. */
    String compiler() {
        if (compiler == null) {
            compiler = CudaCompiler.identity();
        }
        return compiler;
    }

    /** Headers that are missing are looked for again, since the user may have installed them by now. */
    ToolkitHeaders toolkit() {
        if (toolkit == null || toolkit.includeFolders().isEmpty()) {
            toolkit = ToolkitHeaders.find(Host.current());
        }
        return toolkit;
    }

    /** The oldest architecture that a kernel was compiled for. With an old NVRTC, that is not the device's. */
    int oldestTarget() {
        return oldestTarget;
    }

    Loaded load(String source, String entry, List<String> options, @Nullable Path cacheFolder) {
        int architecture = device.architecture();
        String target = "sm_" + architecture + " driver " + device.driverVersion();
        List<String> key = List.of("cuda", compiler(), target, String.join(" ", options), source);
        DiskCache cache = new DiskCache(cacheFolder);
        try (Arena arena = Arena.ofConfined()) {
            Slots module = new Slots(arena, 1);
            byte[] code = cache.find(key);
            if (code == null || loadData(code, module, arena) != Cuda.CUDA_SUCCESS) {
                code = CudaCompiler.compileGenerated(source, architecture, options)
                        .code()
                        .toArray(ValueLayout.JAVA_BYTE);
                check(loadData(code, module, arena), "load a kernel");
                cache.store(key, code);
            }
            return find(module.get(0), entry, arena);
        }
    }

    private static int loadData(byte[] code, Slots module, Arena arena) {
        return Cuda.cuModuleLoadData(
                module.address(0),
                arena.allocateFrom(ValueLayout.JAVA_BYTE, code).address());
    }

    private Loaded find(long module, String entry, Arena arena) {
        Slots out = new Slots(arena, 2);
        int status = Cuda.cuModuleGetFunction(
                out.address(0), module, arena.allocateFrom(entry).address());
        if (status == Cuda.CUDA_SUCCESS) {
            status = Cuda.cuFuncGetAttribute(out.address(1), Cuda.CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, out.get(0));
        }
        if (status != Cuda.CUDA_SUCCESS) {
            Cuda.cuModuleUnload(module);
            throw CudaStatus.error(status, "load a kernel");
        }
        Loaded loaded = new Loaded(module, out.get(0), out.getInt(1));
        status = Cuda.cuFuncGetAttribute(out.address(1), CudaFacts.CU_FUNC_ATTRIBUTE_PTX_VERSION, out.get(0));
        oldestTarget = Math.min(oldestTarget, status == Cuda.CUDA_SUCCESS ? out.getInt(1) : 0);
        return loaded;
    }
}
