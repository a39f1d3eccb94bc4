package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Captures of modules' kernels, and replays on another device. The original files are gone by then. */
class ModuleReplayTest {
    @TempDir
    Path folder;

    private void write(String name, String text) throws IOException {
        Path file = folder.resolve("project").resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private void capture(String device, String script) throws IOException {
        write("main.gleba", script);
        Path project = folder.resolve("project");
        Transcript run = Transcript.of("--device", device, project + "/main.gleba", folder + "/launch.zip");
        assertThat(run.status()).as(run.err()).isZero();
        Files.move(project, folder.resolve("gone"));
    }

    private Transcript replay(String... flags) {
        List<String> words = new ArrayList<>(List.of("replay", folder + "/launch.zip"));
        words.addAll(List.of(flags));
        return Transcript.of("", Map.of(), words.toArray(new String[0]));
    }

    private static void assertPasses(Transcript replay, String device) {
        assertThat(replay.out()).as(replay.err()).contains(" on " + device).endsWith(" passed, 0 failed\n");
        assertThat(replay.status()).isZero();
    }

    @Test
    void anOpenClModuleComesWithItsHeaders() throws IOException {
        Machine.requireDevice("opencl");
        write("inc/a.h", "#include \"../b.h\"\n#define A 1\n");
        write("b.h", "#define B 10\n");
        write("c.h", "#define C 100\n");
        write("src/d.h", "#define D 1000\n");
        write("src/k.cl", "#include <a.h>\n#include \"" + folder + "/project/c.h\"\n" + """
                #include NAME
                typedef struct { int a; float b; } Pair;
                kernel void k(global int* x, global int* y, global int* none, local int* l, Pair p,
                              read_only image2d_t t, sampler_t s) {
                  l[0] = A + B + C + D + Q + p.a + (none == 0) + get_global_offset(0);
                  x[1] = l[0];
                  y[0] = ((volatile global int*) y)[1] + read_imagef(t, s, (float2)(1, 0.5f)).x;
                }""");
        capture("opencl", """
                let m = module("src/k.cl", include: ["inc"], defines: {NAME: "\\"d.h\\""}, options: ["-DQ=2 -w"])
                let b = zeros(2, dtype: i32)
                let t = texture(buffer([[0.0, 8.0]]))
                capture(args[0], fn() => m.k(b, b, nil, local(i32, 1), [3, 0.5], t, sampler(), threads: 1, offset: 1))
                assert(b.to_list() == [1122, 1118], str(b))
                """);
        assertPasses(replay(), "opencl");
        assertThat(replay("--device", "cpu").err()).contains("cpu:0 cannot run kernel k, which is opencl code");

        Path work = folder.resolve("work");
        assertThat(replay("--extract", work.toString()).out().lines()).hasSize(5);
        Files.writeString(work.resolve("modules/0/b.h"), "#define B 20\n");
        assertThat(replay("--kernel", work.toString()).err()).contains("'x' differs at [0]: got 1132");

        Path other = Files.writeString(folder.resolve("other.cl"), "kernel void k(global float* x) {}");
        assertThat(replay("--kernel", other.toString()).err()).contains("the signature of kernel k in " + other);
    }

    @Test
    void aShaderComesWithItsUniforms() throws IOException {
        Machine.requireDevice("gl");
        write("seed.glsl", "#define SEED 3\n");
        write("seed.comp", """
                #include "seed.glsl"
                layout(local_size_x = 1) in;
                struct Light { float power; vec2 at; };
                buffer B { float x[]; };
                uniform Light light;
                void main() { x[0] = SEED * BY * light.power + light.at.y; }""");
        capture("gl", """
                let m = module("seed.comp", defines: {BY: 2})
                capture(args[0], fn() => m.seed(gl.buffer(3)[1:], {power: 0.5, at: [1, 2]}, threads: 1))
                """);
        assertPasses(replay(), "gl");
    }

    @Test
    void aCudaModuleComesWithItsVariables() throws IOException {
        Machine.requireDevice("cuda");
        write("inc/bias.h", "#define BIAS 2\n");
        write("k.cu", """
                #include <bias.h>
                __constant__ float gain[2];
                __device__ int calls;
                template <typename T> __global__ void add(T* y, int* c) {
                  extern __shared__ float s[];
                  s[0] = gain[1] + BIAS; calls++; __threadfence(); y[0] = s[0] + *(volatile int*) c;
                }""");
        capture("cuda", """
                let m = module("k.cu", include: ["inc"])
                m.global("gain")[:] = 3
                let add = m.kernel("add<float>")
                capture(args[0], fn() => add(zeros(1), m.global("calls").reshape([1]), threads: 1, shared: 4))
                """);
        assertPasses(replay(), "cuda");
    }

    @Test
    void aGlebaKernelRunsOnAnotherDevice() throws IOException {
        Machine.requireDevice("opencl");
        capture("cpu", """
                kernel wave(x: f32[]) { x[global_id.x] = sqrt(x[global_id.x]) }
                capture(args[0], fn() => wave(arange(9, dtype: f32)[::-2], threads: 5))
                """);
        assertPasses(replay("--device", "opencl"), "opencl");
    }
}
