package org.gleba.interop.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.gleba.interop.cuda.code.AssemblerLog;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.foreign.BuildFailure;
import org.gleba.interop.foreign.Diagnostic;
import org.gleba.interop.foreign.Diagnostic.Severity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The compiler's messages, which are about the user's files alone. */
class CudaDiagnosticsTest {
    private static List<Diagnostic> refusal(Runnable build) {
        List<Diagnostic> diagnostics =
                catchThrowableOfType(BuildFailure.class, build::run).diagnostics();
        assertThat(diagnostics.toString()).doesNotContain("gleba", "__nv_", "<script>");
        return diagnostics;
    }

    @Test
    void errorsHaveTheUsersFileLineAndColumn(@TempDir Path folder) throws IOException {
        Path header =
                Files.writeString(folder.resolve("a.h"), "template <class V>\n__device__ void f(V v) { v.x(); }\n");
        Path file = Files.writeString(
                folder.resolve("k.cu"), "#include \"a.h\"\n__global__ void k() {\n\tf(1); /* é */ nope;\n}\n");
        SourceBuild build = Builds.of(Builds.file(file));
        assertThat(refusal(build::module))
                .containsExactly(
                        new Diagnostic(Severity.ERROR, null, 3, 16, "identifier \"nope\" is undefined"),
                        new Diagnostic(
                                Severity.ERROR,
                                header,
                                2,
                                26,
                                "expression must have class type but it has type \"int\"\n"
                                        + "detected during instantiation of \"void f(V) [with V=int]\" at line 3"));
    }

    @Test
    void warningsAreKept() {
        assertThat(Builds.module("struct S { int a; };\nstatic __global__ void k(S s) { int idle; }")
                        .diagnostics())
                .containsExactly(new Diagnostic(
                        Severity.WARNING, null, 2, 37, "variable \"idle\" was declared but never referenced"));
    }

    @Test
    void whatFollowsUnfinishedSourceIsNotBlamed() {
        assertThat(refusal(() -> Builds.module("__global__ void k(int *x) {\n  *x = 1;\n"))
                        .getFirst()
                        .message())
                .isEqualTo("expected a \"}\"");
    }

    @Test
    void theAssemblersErrorsNameTheKernel() {
        String source = "__global__ void k(int *x) { __shared__ int s[99999]; s[*x] = 1; __syncthreads(); *x = s[4]; }";
        assertThat(refusal(() -> Builds.module(source)))
                .containsExactly(new Diagnostic(
                        Severity.ERROR,
                        null,
                        0,
                        0,
                        "entry function 'k' uses too much shared data (399996 bytes, 49152 max)"));
        assertThat(refusal(() -> Builds.module(
                        "extern __device__ void elsewhere(); __global__ void k() { elsewhere(); }", "-rdc=true")))
                .extracting(Diagnostic::message)
                .containsExactly("unresolved extern function 'elsewhere'");
    }

    @Test
    void aBadTemplateArgumentIsTheUsersError() {
        SourceBuild build = Builds.of(Builds.source("template <class V>\n__global__ void k(V v) { v.x = 1; }"));
        assertThat(refusal(() -> build.instance("&k<int>")))
                .singleElement()
                .extracting(Diagnostic::line)
                .isEqualTo(2);
        assertThat(refusal(() -> build.instance("&k<Nope>")).getFirst())
                .isEqualTo(new Diagnostic(Severity.ERROR, null, 0, 0, "identifier \"Nope\" is undefined"));
    }

    @Test
    void badOptionsAreValueErrors() {
        for (String option :
                List.of("--nonsense", "-arch=sm_1", "-std=c++99", "-Xptxas=--bad", "-dlto", "--time=x", "-D")) {
            GlebaError error =
                    catchThrowableOfType(GlebaError.class, () -> Builds.module("__global__ void k() {}", option));
            assertThat(error.kind()).as(option).isEqualTo(ErrorKind.VALUE);
        }
        for (Map<String, Object> jit : List.<Map<String, Object>>of(
                Map.of("speed", 1L), Map.of("line_info", 1L), Map.of("max_registers", 0L))) {
            assertThatThrownBy(() -> JitOptions.encode(jit))
                    .hasMessageContaining(jit.keySet().iterator().next());
        }
    }

    @Test
    void theDriversLogHasTheLinesOfTheUsersPtx() {
        String log = """
                ptxas application ptx input, line 12; error   : Not a name of any known instruction: 'sum'
                ptxas fatal   : Ptx assembly aborted due to errors""";
        assertThat(AssemblerLog.parse(log, true))
                .containsExactly(
                        new Diagnostic(Severity.ERROR, null, 12, 0, "not a name of any known instruction: 'sum'"));
    }
}
