package org.gleba.interop.gpu;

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

/** The calls that reach cuBLAS and cuFFT, and what becomes of their failures. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "the stand-in libraries are written for Linux")
class VendorCallsTest {
    private static Path library;

    @BeforeAll
    static void buildLibrary(@TempDir Path folder) throws Exception {
        Path source =
                Path.of(VendorCallsTest.class.getResource("vendor-stand-in.c").toURI());
        library = Needs.library(source, folder.resolve("libvendor.so"));
    }

    @Test
    void everyLayoutGivesTheHostsResult() throws Exception {
        assertThat(run(Map.of(), "layouts"))
                .filteredOn(line -> line.startsWith("gemm"))
                .hasSize(100);
    }

    @Test
    void streamsWaitForOperandsAndScratchMemory() throws Exception {
        assertThat(run(Map.of(), "streams"))
                .containsExactly(
                        "create",
                        "gemm on 1",
                        "wait on 2",
                        "gemm on 2",
                        "plan 1",
                        "wait on 1",
                        "fft on 1",
                        "launches: 3",
                        "drop 1");
    }

    @Test
    void thePlanThatWasUsedLongestAgoMakesRoom() throws Exception {
        List<String> calls = run(Map.of(), "plans").stream()
                .filter(line -> !line.startsWith("fft"))
                .toList();
        assertThat(calls)
                .containsSequence("plan 16", "drop 2", "plan 17", "drop 3", "plan 18")
                .doesNotContain("plan 19");
        assertThat(calls)
                .filteredOn(line -> line.startsWith("drop"))
                .hasSize(18)
                .doesNotHaveDuplicates();
    }

    @Test
    void workThatALibraryCannotDoIsLeftToTheCaller() throws Exception {
        assertThat(run(Map.of("CREATE_STATUS", "1"), "attempts"))
                .containsExactly("create", "false", "false", "false", "plan 1", "drop 1", "false");
        String missing = library.resolveSibling("missing.so").toString();
        assertThat(run(Map.of("GLEBA_CUBLAS_LIBRARY", missing, "GLEBA_CUFFT_LIBRARY", missing), "attempts"))
                .containsExactly("false", "false", "false", "false");
    }

    @Test
    void aFailedCallIsAnError() throws Exception {
        assertThat(run(Map.of("RUN_STATUS", "3"), "attempts"))
                .containsSubsequence(
                        "false",
                        "false",
                        "memory: cannot multiply the matrices: cuBLAS failed with NAME",
                        "device: cannot run the Fourier transform: cuFFT failed with status 3");
    }

    private static List<String> run(Map<String, String> settings, String scenario) throws Exception {
        Map<String, String> environment = new HashMap<>(settings);
        environment.putIfAbsent("GLEBA_CUBLAS_LIBRARY", library.toString());
        environment.putIfAbsent("GLEBA_CUFFT_LIBRARY", library.toString());
        return ChildJvm.output(ChildJvm.start(VendorScenarios.class, environment, scenario))
                .lines()
                .toList();
    }
}
