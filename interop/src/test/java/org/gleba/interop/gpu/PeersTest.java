package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.gleba.interop.loader.ChildJvm;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The calls that reach a driver with two GPUs. Each line starts with the context that was current. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "the stand-in driver is written for Linux")
class PeersTest {
    private static Path driver;

    @BeforeAll
    static void buildDriver(@TempDir Path folder) throws Exception {
        Path source = Path.of(PeersTest.class.getResource("peers-stand-in.c").toURI());
        driver = Needs.library(source, folder.resolve("libcuda.so.1"));
    }

    @Test
    void aCopyFollowsItsSourcesWriterAndPrecedesTheNext() throws Exception {
        assertThat(run("copies"))
                .containsExactly(
                        "true",
                        "1: fill on 100",
                        "2: enable 1",
                        "1: 101 waits for 100",
                        "2: 200 waits for 101",
                        "2: copy 49152 from 1100000 of 1 to 2100000 of 2 on 200",
                        "1: 101 waits for 200",
                        "1: 100 waits for 101",
                        "1: fill on 100",
                        "true",
                        "2: host waits for 200",
                        "2: disable 1",
                        "false",
                        "1: 101 waits for 100",
                        "2: 200 waits for 101",
                        "2: copy 2400x3x2 from 1104010 (4096x4) of 1 to 2200000 (2400x3) of 2 on 200",
                        "1: 101 waits for 200");
    }

    @Test
    void sharedMemoryIsOrderedBoundedAndNeverReused() throws Exception {
        assertThat(run("sharing"))
                .containsExactly(
                        "1: fill on 100",
                        "1: host waits for 100",
                        "1: export 1100000",
                        "reused: false",
                        "1: free 1100000",
                        "1: free 1200000",
                        "1: open",
                        "1: close",
                        "value: the handle is damaged",
                        "device: cannot open the shared buffer: reason (NAME)",
                        "1: open",
                        "1: open",
                        "1: 101 waits for 999",
                        "1: 100 waits for 101",
                        "1: fill on 100",
                        "1: close",
                        "1: host waits for 101",
                        "1: host waits for 100",
                        "1: close");
    }

    private static List<String> run(String scenario) throws Exception {
        Map<String, String> environment = Map.of("GLEBA_CUDA_LIBRARY", driver.toString());
        return ChildJvm.output(ChildJvm.start(PeerScenarios.class, environment, scenario))
                .lines()
                .toList();
    }
}
