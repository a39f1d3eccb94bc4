package org.gleba.interop.cuda;

import java.nio.file.Files;
import java.io.IOException;
import org.gleba.interop.cuda.code.ModuleImage;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.loader.Needs;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import java.util.stream.IntStream;
import java.util.stream.Collectors;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.io.InputStream;
import org.junit.jupiter.api.io.TempDir;
import org.gleba.interop.foreign.Diagnostic.Severity;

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
        CachedBuilds cold = new CachedBuilds(source, 90, cache);
        CachedBuilds warm = new CachedBuilds(source, 90, cache);
        ModuleImage built = cold.module();
        ModuleImage instance = cold.instance("&t<1>");
        assertThat(built.diagnostics()).hasSize(1);
        assertThat(warm.module()).usingRecursiveComparison().isEqualTo(built);
        assertThat(warm.instance("&t<1>")).usingRecursiveComparison().isEqualTo(instance);
        assertThat(warm.hasCompiled()).isFalse();

        Files.writeString(header, "typedef short real;");
        assertThat(Builds.signature(Builds.kernel(new CachedBuilds(source, 90, cache).module(), "k"))).isEqualTo("x: i16*");
    }
}
