package org.gleba.interop.ir.emit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gleba.interop.cuda.CudaCompiler;
import org.gleba.interop.cuda.CudaDialect;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Emitted CUDA, as far as NVRTC can judge it without a GPU. */
class CudaSourceTest {
    private static final int UNKNOWN_ARCHITECTURE = 999;
    private static final String HAND_WRITTEN = """
            extern "C" __global__ void stencil(const float* from, float* into, int n) {
              int i = blockIdx.x * blockDim.x + threadIdx.x;
              if (i < n) into[i] = 3 * from[i - 9] + 3 * from[i - 1] + 3 * from[i] + 3 * from[i + 1] + 3 * from[i + 9];
            }""";

    @BeforeEach
    void needsNvrtc() {
        Needs.nvrtc();
    }

    @Test
    void everyProbeCompilesInOneSource() {
        List<Kernel> kernels = new ArrayList<>(List.of(Kernels.faulting(), Kernels.tally(), Kernels.tally(2)));
        DeviceContract.probes().forEach(probe -> kernels.add(probe.kernel()));
        kernels.add(StatementProbes.shuffles().kernel());
        CudaCompiler.Output output = CudaCompiler.compile(Emitter.emit(kernels, new CudaDialect()), 90, List.of());

        assertThat(output.cubin()).isTrue();
        assertThat(output.code().toArray(ValueLayout.JAVA_BYTE)).startsWith(0x7f, 'E', 'L', 'F');
    }

    @Test
    void anUnknownGpuGetsPtxWithWideAccesses() {
        CudaCompiler.Output output =
                CudaCompiler.compile(source(StatementProbes.vectors().kernel()), UNKNOWN_ARCHITECTURE, List.of());

        assertThat(output.cubin()).isFalse();
        assertThat(output.code().getString(0)).contains(".entry gleba_vectors", "st.global.v4.");
    }

    @Test
    void aStencilNeedsAsFewRegistersAsAHandWrittenOne() {
        int limit = registers(HAND_WRITTEN) + 4;

        assertThat(registers(source(Kernels.stencil(false, -9, -1, 0, 1, 9)))).isLessThanOrEqualTo(limit);
        assertThat(registers(source(Kernels.stencil(true, -9, -1, 0, 1, 9)))).isLessThanOrEqualTo(limit);
    }

    @Test
    void onlyAShortLoopOverAPrivateArrayIsUnrolled() {
        assertThat(source(Kernels.privateArray(64))).containsPattern("#pragma unroll\\s+for ");
        assertThat(source(Kernels.privateArray(65))).doesNotContain("#pragma unroll");
    }

    @Test
    void failuresAreErrorsWithAReason() {
        assertThatThrownBy(() -> CudaCompiler.compile("nonsense", 90, List.of()))
                .isInstanceOfSatisfying(GlebaError.class, error -> {
                    assertThat(error.kind()).isEqualTo(ErrorKind.COMPILE);
                    assertThat(error.hint()).contains("nonsense");
                });
        assertThatThrownBy(() -> CudaCompiler.compile("", 20, List.of())).hasMessageContaining("too old");
    }

    private static String source(Kernel kernel) {
        return Emitter.emit(kernel, new CudaDialect());
    }

    private static int registers(String source) {
        String log =
                CudaCompiler.compile(source, 90, List.of("--ptxas-options=-v")).log();
        Matcher used = Pattern.compile("Used (\\d+) registers").matcher(log);
        assertThat(used.find()).as(log).isTrue();
        assertThat(log).contains(" 0 bytes stack frame");
        return Integer.parseInt(used.group(1));
    }
}
