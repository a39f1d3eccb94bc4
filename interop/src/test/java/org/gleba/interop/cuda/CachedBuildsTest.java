package org.gleba.interop.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gleba.interop.cuda.code.ModuleImage;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CachedBuildsTest {
    @Test
    void theCacheKeepsEverythingAndNoticesAnEditedHeader(@TempDir Path folder) throws IOException {
        Needs.nvrtc();
        Path cache = folder.resolve("cache");
        Path header = Files.writeString(folder.resolve("real.h"), "typedef float real;");
        ModuleSource source = Builds.file(Files.writeString(folder.resolve("k.cu"), """
                #include "real.h"
                __device__ real scale;
                __global__ void k(real *x) { int idle; }
                template <int N> __global__ void t(real x) { scale = x; }
                """));
        CachedBuilds cold = new CachedBuilds(source, 90, "nvrtc", Builds.TOOLKIT, cache);
        CachedBuilds warm = new CachedBuilds(source, 90, "nvrtc", Builds.TOOLKIT, cache);
        ModuleImage built = cold.module();
        ModuleImage instance = cold.instance("&t<1>");
        assertThat(built.diagnostics()).hasSize(1);
        assertThat(cache).isDirectoryContaining("glob:**.kernel");
        assertThat(warm.module()).usingRecursiveComparison().isEqualTo(built);
        assertThat(warm.instance("&t<1>")).usingRecursiveComparison().isEqualTo(instance);

        Files.writeString(header, "typedef short real;");
        assertThat(Builds.signature(
                        Builds.kernel(new CachedBuilds(source, 90, "nvrtc", Builds.TOOLKIT, cache).module(), "k")))
                .isEqualTo("x: i16*");
    }
}
