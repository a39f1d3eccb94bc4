package org.gleba.interop.ir.emit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.gl.glsl.GlslFeatures;
import org.gleba.interop.gl.glsl.GlslFeatures.Extension;
import org.gleba.interop.gl.glsl.Shader;
import org.gleba.interop.ir.Address;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.FaultRecord;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.testing.Evaluator;
import org.gleba.interop.ir.testing.RandomKernel;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generated GLSL: run on the machine's driver, and read by Khronos's compiler for the drivers that are not here. */
class GlslTest {
    private static final int RANDOM_KERNELS = 10;

    @Test
    void randomKernelsMatchTheEvaluator() {
        try (Bench bench = new Bench(Needs.openGl())) {
            for (int seed = 0; seed < RANDOM_KERNELS; seed++) {
                RandomKernel random = new RandomKernel(seed, List.of(Scalar.values()), 10, seed % 2 == 0);
                Evaluator evaluator = new Evaluator(random.kernel, random.geometry, random.words);
                BitSet faults = evaluator.run();
                long[] expected = new long[random.outputLength()];
                Arrays.setAll(expected, i -> evaluator.contents(random.output).get(8L * i));

                long[] words = random.words.clone();
                words[0] = bench.buffer(new long[expected.length]);
                long record = bench.buffer(new long[FaultRecord.SIZE / Long.BYTES]);
                if (random.kernel.mayFault()) {
                    words[words.length - 2] = record;
                }
                DriverKernel kernel = bench.context.load(random.kernel, null);
                kernel.launch(bench.stream, random.geometry, words);

                assertThat(bench.read(words[0], expected.length))
                        .as("seed %d", seed)
                        .isEqualTo(expected);
                int site = (int) bench.read(record, 1)[0] - 1;
                assertThat(site < 0 ? faults.isEmpty() : faults.get(site))
                        .as("the fault of seed %d", seed)
                        .isTrue();
                kernel.close();
            }
        }
    }

    @Test
    void theCodeForGpusIsValid(@TempDir Path folder) throws Exception {
        // Khronos's compiler knows none of NVIDIA's own extensions but that for 64-bit atomics.
        GlslFeatures features = new GlslFeatures(EnumSet.of(Extension.INT64, Extension.ATOMIC_INT64), false, 32);
        List<Kernel> kernels = new ArrayList<>(List.of(Kernels.faulting(), Kernels.tally(0, 1, 2)));
        DeviceContract.probes().forEach(probe -> kernels.add(probe.kernel()));
        List<String> command = new ArrayList<>(List.of("glslangValidator"));
        for (Kernel kernel : kernels) {
            String source = new Shader(kernel, features).source(64, 1, 1);
            command.add(Files.writeString(folder.resolve(command.size() + ".comp"), source)
                    .toString());
        }
        Process validator;
        try {
            validator = new ProcessBuilder(command).redirectErrorStream(true).start();
        } catch (IOException missing) {
            validator = abort("needs glslangValidator");
        }
        String log = new String(validator.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(validator.waitFor()).as(log).isZero();
    }

    @Test
    void wideAccessesGiveWayWhenBlocksRunOut() {
        assertThat(new Shader(mixedAccesses(8), GlslFeatures.PORTABLE)
                        .source(1, 1, 1)
                        .split("\\{ uvec4", -1))
                .hasSize(1 + 8);
        assertThat(new Shader(mixedAccesses(13), GlslFeatures.PORTABLE)
                        .source(1, 1, 1)
                        .split("\\{ uvec4", -1))
                .hasSize(1 + 3);
        assertThat(new Shader(mixedAccesses(40), GlslFeatures.PORTABLE)
                        .source(1, 1, 1)
                        .split("buffer Block", -1))
                .hasSize(1 + 16);
    }

    private static Kernel mixedAccesses(int buffers) {
        Builder builder = new Builder("mixed", Probe.TARGET);
        for (int i = 0; i < buffers; i++) {
            Memory memory = builder.pointer("b", Scalar.I32, i);
            builder.add(new Stmt.Store(new Address(memory, Exprs.i32(0), 0), Collections.nCopies(4, Exprs.i32(1))));
            builder.add(new Stmt.Store(new Address(memory, Exprs.i32(4), 0), List.of(Exprs.i32(2))));
        }
        return builder.finish(false).kernel();
    }

    @Test
    void aCachedBinaryIsUsedAgain(@TempDir Path folder) throws IOException {
        assertThat(tally(folder)).isEqualTo(12);
        assumeTrue(Files.exists(folder.resolve("usage-1")), "the driver gives no binaries");
        byte[] ledger = Files.readAllBytes(folder.resolve("usage-1"));

        assertThat(tally(folder)).isEqualTo(12);
        assertThat(folder.resolve("usage-1")).hasBinaryContent(ledger);
    }

    private static long tally(Path cacheFolder) {
        try (Bench bench = new Bench(Needs.openGl())) {
            long total = bench.buffer(0);
            Builder builder = new Builder("tally", Probe.TARGET);
            Address cell = new Address(builder.pointer("total", Scalar.U32, 0), Exprs.i32(0), 0);
            Expr.Var old = builder.variable("old", Scalar.U32);
            builder.add(new Stmt.Atomic(old, AtomicOp.ADD, cell, List.of(Exprs.constant(Scalar.U32, 3))));
            DriverKernel kernel = bench.context.load(builder.finish(false).kernel(), cacheFolder);
            kernel.launch(bench.stream, new Geometry(4, 1, 1, 4, 1, 1), new long[] {total, 0});
            long result = bench.read(total, 1)[0];
            kernel.close();
            return result;
        }
    }
}
