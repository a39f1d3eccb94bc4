package org.gleba.interop.csource;

import java.util.List;
import java.util.Map;
import org.gleba.interop.foreign.ModuleSource;
import org.jspecify.annotations.Nullable;
import java.nio.file.Path;

/** CUDA C++ as NVRTC can take it. */
public final class PreparedCuda {
    public static final String VERSION = "0";

    private final Includes includes;

    private PreparedCuda(Includes includes) {
        this.includes = includes;
    }

    public static PreparedCuda of(ModuleSource source, Includes includes) {
        return new PreparedCuda(includes);
    }

    public String name() {
        return "module.cu";
    }

    public String text() {
        return includes.main().text() + "\n";
    }

    public Map<String, String> headers() {
        return Map.of();
    }

    public List<String> options() {
        return List.of("-default-device");
    }

    public boolean isMain(String file) {
        return file.equals(name());
    }

    public @Nullable Path header(String file) {
        return null;
    }

    public @Nullable String hint(String message) {
        return null;
    }

    public List<KernelCandidate> kernels() {
        return List.of();
    }

    public List<VariableCandidate> variables() {
        return List.of();
    }
}
