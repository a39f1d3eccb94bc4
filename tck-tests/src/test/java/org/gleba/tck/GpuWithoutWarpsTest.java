package org.gleba.tck;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the conformance suite with the kernels that a GPU gets under OpenCL, which PoCL is never given. */
class GpuWithoutWarpsTest {
    @TestFactory
    Stream<DynamicTest> suite() throws IOException {
        return Conformance.forEachFile(file -> EmulatedGpu.withoutWarps().pass(file));
    }
}
