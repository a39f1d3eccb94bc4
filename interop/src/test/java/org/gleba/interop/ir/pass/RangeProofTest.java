package org.gleba.interop.ir.pass;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.cast;
import static org.gleba.interop.ir.build.Exprs.constant;
import static org.gleba.interop.ir.build.Exprs.i32;
import static org.gleba.interop.ir.testing.Sketch.X;
import static org.gleba.interop.ir.testing.Sketch.less;
import static org.gleba.interop.ir.testing.Sketch.minus;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.testing.Evaluator;
import org.gleba.interop.ir.testing.RandomKernel;
import org.gleba.interop.ir.testing.SampleKernels;
import org.gleba.interop.ir.testing.Sketch;
import org.junit.jupiter.api.Test;

class RangeProofTest {
    private static final List<Scalar> INTEGERS =
            Arrays.stream(Scalar.values()).filter(type -> !type.isFloat()).toList();

    private final Sketch sketch = new Sketch();
    private final Builder code = sketch.code;

    @Test
    void provesWellKnownKernels() {
        Geometry square = new Geometry(100, 100, 1, SampleKernels.TILE, SampleKernels.TILE, 1);
        assertThat(keepsChecks(new SampleKernels().saxpy(), line(1000), 0, 0, 0, 0, 1000))
                .isFalse();
        assertThat(keepsChecks(new SampleKernels().stencil(), square, 0, 0, 0, 0, 90, 80))
                .isFalse();
        assertThat(keepsChecks(new SampleKernels().total(256), line(1000), 0, 0, 0, 0, 1000))
                .isFalse();
        assertThat(keepsChecks(new SampleKernels().tiledProduct(), square, 0, 0, 0, 0, 0, 0, 100))
                .isFalse();
        assertThat(keepsChecks(new SampleKernels().bodies(), line(1024), 0, 0, 0, 0, 1000))
                .isFalse();
    }

    @Test
    void keepsTheChecksThatOneThreadTooManyFails() {
        assertThat(keepsChecks(new SampleKernels().saxpy(), line(1001), 0, 0, 0, 0, 1000))
                .isTrue();
        assertThat(keepsChecks(new SampleKernels().total(128), line(1000), 0, 0, 0, 0, 1000))
                .isTrue();
    }

    @Test
    void dependsOnlyOnWordsThatBranchesRead() {
        assertThat(RangeProof.inputs(new SampleKernels().saxpy()).stream()).containsExactly(4);
    }

    @Test
    void boundsWhatIsLoadedByItsTypeAndByArithmetic() {
        Var any = sketch.load(sketch.buffer(Scalar.I32), X);
        sketch.check(cast(Scalar.I32, sketch.load(sketch.buffer(Scalar.U8), X)), i32(256));
        sketch.check(apply(Op.AND, any, i32(15)), i32(16));
        sketch.check(Sketch.floorMod(any, i32(10)), i32(10));
        sketch.check(apply(Op.MIN, apply(Op.MAX, any, i32(0)), i32(9)), i32(10));
        sketch.check(cast(Scalar.I32, apply(Op.SHR, cast(Scalar.U32, any), constant(Scalar.U32, 28))), i32(16));
        sketch.check(Exprs.select(less(X, i32(1)), i32(9), minus(X, i32(1))), i32(10));
        assertThat(keepsChecks(sketch.kernel(), line(11))).isFalse();
    }

    @Test
    void followsAConditionThatTookStatements() {
        Var any = sketch.load(sketch.buffer(Scalar.I32), X);
        Var both = sketch.let(less(i32(-1), any));
        code.when(both, () -> code.assign(both, less(any, i32(10))));
        code.when(both, () -> sketch.check(any, i32(10)));
        assertThat(keepsChecks(sketch.kernel(), line(1))).isFalse();
    }

    @Test
    void aGuardThatWrapsProvesNothing() {
        Var any = sketch.load(sketch.buffer(Scalar.I32), X);
        code.when(Exprs.and(less(i32(-1), any), less(add(any, i32(1)), i32(10))), () -> sketch.check(any, i32(10)));
        assertThat(keepsChecks(sketch.kernel(), line(1))).isTrue();
    }

    @Test
    void aCooperativeKernelRunsWholeBlocks() {
        sketch.barrier();
        sketch.check(X, i32(1000));
        assertThat(keepsChecks(sketch.kernel(), line(1000))).isTrue();
    }

    @Test
    void aLoopMayBeLeftBeforeItsConditionFails() {
        Var i = sketch.let(i32(20));
        sketch.repeatWhile(less(i32(9), i), () -> code.assign(i, minus(i, i32(1))));
        sketch.check(i, i32(10));
        assertThat(keepsChecks(sketch.kernel(), line(1))).isTrue();
    }

    @Test
    void givesUpOnDeeplyNestedLoops() {
        sketch.check(X, i32(1));
        nest(40);
        assertThat(RangeProof.unreachable(sketch.kernel(), line(1), new long[3]).isEmpty())
                .isTrue();
    }

    @Test
    void noProvedCheckEverFails() {
        int proved = 0;
        for (int seed = 0; seed < 2000; seed++) {
            List<Scalar> types =
                    seed % 3 == 0 ? INTEGERS : List.of(Scalar.I32, INTEGERS.get(seed / 3 % INTEGERS.size()));
            RandomKernel random = new RandomKernel(seed, types, 8, seed % 5 == 0);
            BitSet inputs = RangeProof.inputs(random.kernel);
            long[] words = random.words.clone();
            Arrays.setAll(words, word -> inputs.get(word) ? words[word] : 1);
            BitSet unreachable = RangeProof.unreachable(random.kernel, random.geometry, words);
            proved += unreachable.cardinality();

            BitSet failed = new Evaluator(random.kernel, random.geometry, random.words)
                    .escaping(new Random(seed))
                    .run();
            assertThat(failed.intersects(unreachable)).as("seed %d", seed).isFalse();
            Verifier.verify(RangeProof.prune(random.kernel, unreachable));
        }
        assertThat(proved).isGreaterThan(2000);
    }

    private void nest(int depth) {
        if (depth > 0) {
            Var i = sketch.let(i32(0));
            sketch.repeatWhile(less(i, i32(10)), () -> {
                nest(depth - 1);
                code.assign(i, add(i, i32(1)));
            });
        }
    }

    private static Geometry line(int threads) {
        return new Geometry(threads, 1, 1, 256, 1, 1);
    }

    private static boolean keepsChecks(Kernel kernel, Geometry geometry, long... firstWords) {
        long[] words = Arrays.copyOf(firstWords, kernel.wordCount());
        return RangeProof.prune(kernel, RangeProof.unreachable(kernel, geometry, words))
                .mayFault();
    }
}
