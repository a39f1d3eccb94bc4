package org.gleba.interop.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gleba.interop.ir.build.Exprs.add;
import static org.gleba.interop.ir.build.Exprs.apply;
import static org.gleba.interop.ir.build.Exprs.cast;
import static org.gleba.interop.ir.build.Exprs.constant;
import static org.gleba.interop.ir.build.Exprs.i32;
import static org.gleba.interop.ir.testing.Sketch.X;
import static org.gleba.interop.ir.testing.Sketch.less;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import java.util.List;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.AtomicOp;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Expr.Coordinate;
import org.gleba.interop.ir.Expr.Var;
import org.gleba.interop.ir.FaultRecord;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Memory;
import org.gleba.interop.ir.Op;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.Stmt;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.build.Exprs;
import org.gleba.interop.ir.testing.SampleKernels;
import org.gleba.interop.ir.testing.Sketch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CpuLaunchTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final Sketch sketch = new Sketch();
    private final Builder code = sketch.code;

    @Test
    void eachThreadOfARaggedBoxRunsOnce() {
        Memory counts = sketch.buffer(Scalar.I32);
        sketch.atomic(AtomicOp.ADD, counts, Sketch.flat(Coordinate.GLOBAL_ID, Coordinate.GLOBAL_SIZE), i32(1));
        int threads = 131 * 67 * 13;
        long memory = rig.zeros(4L * threads + 400);
        rig.run(sketch.kernel(), new Geometry(131, 67, 13, 8, 4, 2), memory);
        assertThat(Arrays.stream(rig.read(memory, Scalar.I32, threads)).distinct())
                .containsExactly(1L);
        assertThat(rig.read(memory + 4L * threads, Scalar.I32, 100)).containsOnly(0);
    }

    @Test
    void atomicsLoseNothingUnderContention() {
        int threads = 100_000;
        for (Scalar type : List.of(Scalar.I32, Scalar.U32, Scalar.I64, Scalar.U64, Scalar.F32, Scalar.F64)) {
            Sketch each = new Sketch();
            Memory cells = each.buffer(type);
            Expr one = constant(type, 1);
            Expr signed = cast(type, add(X, i32(-5)));
            each.atomic(AtomicOp.ADD, cells, i32(0), one);
            each.atomic(AtomicOp.MAX, cells, i32(1), signed);
            each.atomic(AtomicOp.MIN, cells, i32(2), signed);
            each.code.block(done -> each.repeatWhile(Exprs.TRUE, () -> {
                Var seen = each.atomic(AtomicOp.LOAD, cells, i32(3));
                Var old = each.atomic(AtomicOp.COMPARE_AND_SWAP, cells, i32(3), seen, add(seen, one));
                each.leaveIf(apply(Op.EQ, old, seen), done);
            }));
            each.atomic(AtomicOp.ADD, cells, i32(5), each.atomic(AtomicOp.EXCHANGE, cells, i32(4), one));
            long memory = rig.zeros(48);
            rig.run(each.kernel(), Rig.line(threads, 64), memory);
            boolean unsigned = type == type.unsigned();
            long[] expected = {threads, unsigned ? -1 : threads - 6, unsigned ? 0 : -5, threads, 1, threads - 1};
            assertThat(rig.read(memory, type, 6))
                    .as("%s", type)
                    .isEqualTo(Arrays.stream(expected)
                            .map(n -> type.cast(Scalar.I64, n))
                            .toArray());
        }
    }

    @Test
    void bitwiseAtomicsWorkInSharedMemory() {
        Memory out = sketch.buffer(Scalar.I32);
        Memory cells = code.array("cells", Memory.Space.SHARED, Scalar.I32, 3);
        sketch.store(cells, apply(Op.REM, X, i32(3)), i32(0x303));
        sketch.barrier();
        Expr bit = apply(Op.SHL, i32(1), X);
        sketch.atomic(AtomicOp.OR, cells, i32(0), bit);
        sketch.atomic(AtomicOp.AND, cells, i32(1), apply(Op.NOT, bit));
        sketch.atomic(AtomicOp.XOR, cells, i32(2), bit);
        sketch.barrier();
        code.when(less(X, i32(3)), () -> sketch.store(out, X, sketch.load(cells, X)));
        long memory = rig.zeros(12);
        rig.run(sketch.kernel(), Rig.line(8, 8), memory);
        assertThat(rig.read(memory, Scalar.I32, 3)).containsExactly(0x3ff, 0x300, 0x3fc);
    }

    @Test
    void aTreeOfBarriersSumsARaggedArray() {
        int n = 50_001;
        long x = rig.zeros(4L * n);
        rig.context.fill(0, x, 0, 4L * n, Float.floatToIntBits(3), 4);
        long sum = rig.zeros(4);
        rig.run(new SampleKernels().total(1024), Rig.line(n, 1024), x, sum, n);
        assertThat(Scalar.F32.decode(rig.read(sum, Scalar.F32, 1)[0])).isEqualTo(3.0 * n);
    }

    @Test
    void aBlockMayWaitForTheOneBefore() {
        Memory chain = sketch.buffer(Scalar.I32);
        Expr block = Exprs.position(Coordinate.BLOCK_ID, 0);
        code.when(apply(Op.EQ, Sketch.LOCAL_X, i32(0)), () -> {
            Var before = sketch.let(i32(0));
            sketch.repeatWhile(
                    apply(Op.EQ, before, i32(0)),
                    () -> code.assign(before, sketch.atomic(AtomicOp.LOAD, chain, block)));
            code.add(new Stmt.Fence());
            sketch.atomic(AtomicOp.EXCHANGE, chain, add(block, i32(1)), add(before, i32(1)));
        });
        sketch.barrier();
        long memory = rig.buffer(Scalar.I32, Arrays.copyOf(new long[] {1}, 201));
        rig.run(sketch.kernel(), Rig.line(200 * 4, 4), memory);
        assertThat(rig.read(memory, Scalar.I32, 201)[200]).isEqualTo(201);
    }

    @Test
    void threadsThatDisagreeAboutABarrierEachKeepToTheirOwnPath() {
        Memory out = sketch.buffer(Scalar.I32);
        Var rounds = sketch.let(i32(0));
        sketch.count(X, _ -> {
            sketch.barrier();
            code.assign(rounds, add(rounds, i32(2)));
        });
        sketch.store(out, X, rounds);
        long memory = rig.zeros(16);
        rig.run(sketch.kernel(), Rig.line(4, 4), memory);
        assertThat(rig.read(memory, Scalar.I32, 4)).containsExactly(0, 2, 4, 6);
    }

    @Test
    void theFirstFaultIsRecordedAndTheOtherThreadsFinish() {
        long x = rig.buffer(Scalar.F32, Scalar.F32.encode(1), Scalar.F32.encode(2), Scalar.F32.encode(9));
        rig.run(new SampleKernels().saxpy(), Rig.line(3, 1), x, x, 2, Scalar.F32.encode(3));
        assertThat(Arrays.stream(rig.read(x, Scalar.F32, 3)).mapToDouble(Scalar.F32::decode))
                .containsExactly(4.0, 8.0, 9.0);
        assertThat(rig.read(rig.faultRecord, Scalar.I32, 4)).containsExactly(1, 2, 0, 0);
        assertThat(rig.read(rig.faultRecord + FaultRecord.LAUNCH, Scalar.I64, 3))
                .containsExactly(77, 2, 2);
    }

    @Test
    void anInterruptionStopsAnEndlessKernel() throws InterruptedException {
        Memory started = sketch.buffer(Scalar.I32);
        sketch.atomic(AtomicOp.ADD, started, i32(0), i32(1));
        code.add(new Stmt.Loop(List.of()));
        long flag = rig.zeros(4);
        Thread launcher = Thread.currentThread();
        Thread interrupter = Thread.ofPlatform().daemon().start(() -> {
            while (Atomics.loadInt(flag + AddressSpace.BIAS) == 0) {
                Thread.yield();
            }
            launcher.interrupt();
        });
        assertThatThrownBy(() -> rig.run(sketch.kernel(), Rig.line(1000, 1), flag))
                .isInstanceOf(GlebaError.class)
                .hasMessage("kernel sketch was interrupted");
        assertThat(Thread.interrupted()).isTrue();
        interrupter.join();
    }

    @Test
    void aBodyFarLargerThanAMethodRuns() {
        Memory out = sketch.buffer(Scalar.I32);
        Var sum = sketch.let(X);
        sketch.count(i32(3), _ -> {
            for (int i = 0; i < 20_000; i++) {
                code.assign(sum, add(sum, sketch.let(i32(2))));
            }
        });
        sketch.store(out, X, sum);
        long memory = rig.zeros(8);
        rig.run(sketch.kernel(), Rig.line(2, 1), memory);
        assertThat(rig.read(memory, Scalar.I32, 2)).containsExactly(120_000, 120_001);
    }

    @Test
    void oneStatementLargerThanAMethodIsACompileError() {
        Expr sum = X;
        for (int i = 0; i < 15; i++) {
            sum = add(sum, sum);
        }
        sketch.let(sum);
        assertThatThrownBy(() -> rig.context.load(sketch.kernel(), null))
                .isInstanceOfSatisfying(
                        GlebaError.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.COMPILE));
    }

    @Test
    void addressesReachPastTwoGibibytes() {
        long far = (1L << 31) + 8;
        assumeTrue(rig.device.info().maxAllocation() > 2 * far, "the machine has too little memory");
        sketch.store(sketch.buffer(Scalar.I64), i32((int) (far / 8)), constant(Scalar.I64, 42));
        long memory = rig.uninitialised(far + 8);
        rig.run(sketch.kernel(), Rig.line(1, 1), memory);
        assertThat(rig.read(memory + far, Scalar.I64, 1)).containsExactly(42);
    }
}
