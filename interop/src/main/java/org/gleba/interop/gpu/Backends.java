package org.gleba.interop.gpu;

import java.nio.file.Path;
import java.util.List;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.cpu.CpuBackend;
import org.gleba.interop.cuda.CudaBackend;
import org.gleba.interop.gl.GlBackend;
import org.gleba.interop.opencl.OpenClBackend;

/** The back ends that Gleba has. */
public final class Backends {
    private Backends() {}

    /** In order of preference. */
    public static List<Backend> all() {
        return List.of(new CudaBackend(), new OpenClBackend(), new GlBackend(), new CpuBackend());
    }

    /** Those that load no driver. */
    public static List<Backend> builtIn() {
        return List.of(new CpuBackend());
    }

    /** Where this user's compiled kernels are kept. */
    public static Path kernelCache() {
        String chosen = System.getenv("GLEBA_CACHE_DIR");
        if (chosen != null && !chosen.isEmpty()) {
            return Path.of(chosen, "kernels");
        }
        String base = System.getenv("XDG_CACHE_HOME");
        return base != null && !base.isEmpty()
                ? Path.of(base, "gleba", "kernels")
                : Path.of(System.getProperty("user.home"), ".cache", "gleba", "kernels");
    }
}
