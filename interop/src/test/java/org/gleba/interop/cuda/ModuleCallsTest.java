package org.gleba.interop.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverModule;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.ModuleFormat;
import org.gleba.interop.foreign.ModuleSource;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.loader.ChildJvm;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The calls that a module makes of a stand-in driver, in a process of its own. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "the stand-in driver is written for Linux")
class ModuleCallsTest {
    private static final String SOURCE = """
            struct Three { long long a, b, c; };
            __device__ long long count;
            __constant__ long long factor;
            __global__ void plain(int *p, Three t, short s) {}
            template <int N> __global__ void add(int *p, Three t, short s) { count += N * factor; }
            """;

    @Test
    void launchesAndInstancesColdAndWarm(@TempDir Path folder) throws Exception {
        Needs.nvrtc();
        Path source = Path.of(getClass().getResource("module-stand-in.c").toURI());
        Map<String, String> environment = Map.of(
                "GLEBA_CUDA_LIBRARY",
                Needs.library(source, folder.resolve("libcuda.so.1")).toString());
        for (boolean cold : List.of(true, false)) {
            String output = ChildJvm.output(ChildJvm.start(
                    Scenario.class, environment, folder.resolve("cache").toString()));
            assertThat(output.lines())
                    .containsExactly(
                            "retain 7",
                            "enter 100",
                            "load cubin with 4 options",
                            "allow 60000",
                            "launch 1 grid 2 3 1 shared 60000: 1008 {1 2 3} -4",
                            "load PTX with 4 options",
                            "write 163 to 25f",
                            "event flags 2",
                            "enter 100",
                            "copy 166 to 266",
                            "launch 2 grid 2 3 1 shared 0: 1008 {1 2 3} -4",
                            "value",
                            "unload 2",
                            "unload 1",
                            "compiler loaded: " + cold);
        }
    }

    static final class Scenario {
        private Scenario() {}

        public static void main(String[] arguments) throws IOException {
            DriverContext context = new CudaBackend().devices().getFirst().open(true);
            DriverModule module = context.loadModule(ModuleSource.of(ModuleFormat.CUDA, SOURCE), Path.of(arguments[0]));
            long[] words = {0x1000, 8, 64, 1, 2, 3, -4};
            Geometry geometry = new Geometry(64, 3, 1, 32, 1, 1);
            module.function("plain").launch(0, geometry, 2, 60_000, words);
            module.function("add<1>").launch(0, geometry, 2, 0, words);
            try {
                module.function("add<1>").launch(0, new Geometry(1, 70_000, 1, 1, 1, 1), 2, 0, words);
            } catch (GlebaError error) {
                System.out.println(error.kind().label());
            }
            module.close();
            System.out.println("compiler loaded: "
                    + Files.readString(Path.of("/proc/self/maps")).contains("libnvrtc"));
        }
    }
}
