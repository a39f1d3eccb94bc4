package org.gleba.interop.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.loader.ChildJvm;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The calls that reach the driver, and what becomes of its failures. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "the stand-in driver is written for Linux")
class StandInDriverTest {
    private static Path driver;

    @BeforeAll
    static void buildDriver(@TempDir Path folder) throws Exception {
        Path source = Path.of(StandInDriverTest.class.getResource("stand-in.c").toURI());
        driver = Needs.library(source, folder.resolve("libcuda.so.1"));
    }

    @Test
    void aDriverWithNoDeviceSaysSo() throws Exception {
        assertThat(run(Map.of("INIT_STATUS", "100"), "start"))
                .singleElement()
                .asString()
                .startsWith("device: cannot start CUDA: reason (NAME)")
                .contains("nvidia-smi");
    }

    @Test
    void theContextIsSetWheneverItIsNotCurrent() throws Exception {
        assertThat(run(Map.of(), "contexts"))
                .containsExactly(
                        "retain 7",
                        "create",
                        "enter 100",
                        "enter 100",
                        "enter 999",
                        "enter 100",
                        "enter 200",
                        "destroy 200",
                        "release 7");
    }

    @Test
    void memoryStreamsAndEvents() throws Exception {
        assertThat(run(Map.of(), "calls"))
                .containsExactly(
                        "retain 7",
                        "enter 100",
                        "stream flags 1",
                        "memory: cannot allocate 2000000 bytes: reason (NAME)",
                        "memory: cannot allocate 600000 bytes: reason (NAME)",
                        "free 2000",
                        "lock flags 3",
                        "fill 4002 with 3 of abcd",
                        "unlock 3000",
                        "event flags 2",
                        "happened: false",
                        "device: function cuEventElapsedTime is missing from " + driver
                                + "; a newer version of the CUDA driver is needed",
                        "enter 100",
                        "device: cannot finish the device's work: reason (NAME);"
                                + " CUDA cannot be used again until the process restarts");
    }

    @Test
    void largeGridsAreSplitAndLargeBlocksGetALeanerKernel() throws Exception {
        Needs.nvrtc();
        String rest = " block 32 2 1: 1008 -3 threads 100 140000 65536 origin ";
        assertThat(run(Map.of(), "launches"))
                .endsWith(
                        "launch 1 grid 4 65535 65535" + rest + "0 0",
                        "launch 1 grid 4 4465 65535" + rest + "65535 0",
                        "launch 1 grid 4 65535 1" + rest + "0 65535",
                        "launch 1 grid 4 4465 1" + rest + "65535 65535",
                        "launch 2 grid 2097152 1 1 block 1024 1 1: 1008 -3 threads 2147483647 1 1 origin 0 0",
                        "unload 1",
                        "unload 2");
    }

    @Test
    void aWarmCacheSparesTheCompilerUnlessTheDriverRejectsTheEntry(@TempDir Path cache) throws Exception {
        Needs.nvrtc();
        assertThat(run(Map.of(), "load", cache.toString())).endsWith("compiler loaded: true");
        assertThat(run(Map.of(), "load", cache.toString())).endsWith("compiler loaded: false");
        assertThat(run(Map.of("REJECT_MODULE", "1"), "load", cache.toString())).endsWith("compiler loaded: true");
    }

    @Test
    void compilingPrintsNothingUnderLibjsig(@TempDir Path cache) throws Exception {
        Needs.nvrtc();
        String libjsig =
                Path.of(System.getProperty("java.home"), "lib", "libjsig.so").toString();
        assertThat(run(Map.of("LD_PRELOAD", libjsig), "load", cache.toString()))
                .containsExactly("retain 7", "enter 100", "compiler loaded: true");
    }

    private static List<String> run(Map<String, String> settings, String... arguments) throws Exception {
        Map<String, String> environment = new HashMap<>(settings);
        environment.put("GLEBA_CUDA_LIBRARY", driver.toString());
        return ChildJvm.output(ChildJvm.start(StandInScenarios.class, environment, arguments))
                .lines()
                .toList();
    }
}
