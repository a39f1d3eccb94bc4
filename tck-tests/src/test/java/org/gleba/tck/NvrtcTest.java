package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.gleba.interop.cuda.CudaCompiler;
import org.gleba.interop.cuda.CudaDialect;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.emit.Emitter;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the conformance suite on an emulated GPU with warps, and compiles with NVRTC every kernel that it launches. */
class NvrtcTest {
    private static final int HOPPER = 90;

    /** Optimizing takes most of the compiler's time, and nothing runs the result. */
    private static final List<String> OPTIONS =
            Machine.runsAll() ? List.of() : List.of("--minimal", "--Ofast-compile=max");

    /** What shows that a file has reached the kernels that only CUDA is given. */
    private static final Map<String, List<String>> EXPECTED = Map.of(
            "arrays.gleba", List.of("__shfl_sync"),
            "blocks.gleba", List.of("__shfl_sync", "__ballot_sync"),
            "scan.gleba", List.of("scan_linked_tiles"),
            "sort.gleba", List.of("move_linked_tiles"),
            "matmul.gleba", List.of("tiled"));

    @TestFactory
    Stream<DynamicTest> everyKernelOfTheSuite() throws IOException {
        assertThat(Conformance.files())
                .map(file -> file.getFileName().toString())
                .containsAll(EXPECTED.keySet());
        return Conformance.forEachFile(NvrtcTest::compile);
    }

    private static void compile(Path file) throws Exception {
        List<Kernel> kernels = EmulatedGpu.withWarps().pass(file);
        String source = Emitter.emit(kernels, new CudaDialect());
        for (String text : EXPECTED.getOrDefault(file.getFileName().toString(), List.of())) {
            assertThat(source.contains(text)).as("a kernel has " + text).isTrue();
        }
        Machine.requireNvrtc();
        assertThat(CudaCompiler.compile(source, HOPPER, OPTIONS).cubin()).isTrue();
    }
}
