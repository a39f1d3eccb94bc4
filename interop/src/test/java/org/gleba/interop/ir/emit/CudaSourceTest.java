package org.gleba.interop.ir.emit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gleba.interop.cuda.CudaCompiler;
import org.gleba.interop.cuda.CudaDialect;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Sampling;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.TexelFormat;
import org.gleba.interop.ir.TextureType;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.build.Sampler;
import org.gleba.interop.ir.build.TextureArray;
import org.gleba.interop.ir.build.Transfers;
import org.gleba.interop.ir.build.Value;
import org.gleba.interop.ir.pass.Verifier;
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
    void samplingUsesTheTextureUnit() {
        List<Kernel> kernels =
                List.of(sampling(Scalar.F16, 1, 1), sampling(Scalar.U8, 3, 2), sampling(Scalar.I16, 2, 3));
        String source = Emitter.emit(kernels, new CudaDialect());
        CudaCompiler.Output output = CudaCompiler.compileGenerated(source, UNKNOWN_ARCHITECTURE, List.of());

        assertThat(CudaCompiler.compileGenerated(source, 90, List.of()).cubin()).isTrue();
        assertThat(output.code().getString(0)).contains("tex.1d.v4.f32.f32", "tex.2d.v4.u32.f32", "tex.3d.v4.s32.f32");
    }

    private static Kernel sampling(Scalar channel, int channels, int axes) {
        Builder builder = new Builder("sampling", Probe.TARGET);
        Sampling sampling = new Sampling(false, Collections.nCopies(axes, Sampling.Wrap.CLAMP), false);
        TextureType type = new TextureType(new TexelFormat(channel, channels, false), sampling, false, true);
        List<Expr> point = Collections.nCopies(axes, Exprs.cast(Scalar.F32, Probe.THREAD));
        Value.Typed texel = Sampler.sample(builder, new TextureArray(builder, "t", type, 0), point);
        Memory out = builder.pointer("out", texel.type(), TextureArray.BUFFERS);
        Transfers.store(builder, new Address(out, Probe.THREAD, 0), texel);
        Kernel kernel = builder.finish(false).kernel();
        Verifier.verify(kernel);
        return kernel;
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
