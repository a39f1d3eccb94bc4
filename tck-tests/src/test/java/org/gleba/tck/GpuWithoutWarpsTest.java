package org.gleba.tck;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the conformance suite with the kernels that a GPU gets under OpenCL, which PoCL is never given. */
class GpuWithoutWarpsTest {
    /** llvmpipe, which has no warps either, runs the scans and sorts by default. */
    private static final Set<String> ALWAYS = Set.of("arrays.gleba", "blocks.gleba");

    @TestFactory
    Stream<DynamicTest> suite() throws IOException {
        return Conformance.forEachFile(file -> {
            assumeTrue(
                    Machine.runsAll() || ALWAYS.contains(file.getFileName().toString()),
                    "set GLEBA_TEST_ALL=1 for this file");
            EmulatedGpu.withoutWarps().pass(file);
        });
    }
}
