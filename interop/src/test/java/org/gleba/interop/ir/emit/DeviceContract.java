package org.gleba.interop.ir.emit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.Scalar;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold on any device that runs emitted code. */
public abstract class DeviceContract {
    protected abstract DriverDevice device();

    static List<Probe> probes() {
        return List.of(
                ArithmeticProbes.integers(),
                ArithmeticProbes.floats(),
                StatementProbes.controlFlow(),
                StatementProbes.vectors(),
                StatementProbes.atomics());
    }

    @ParameterizedTest
    @MethodSource("probes")
    void meansWhatTheIrMeans(Probe probe) {
        assumeNoLoopLimit();
        probe.check(device());
    }

    @Test
    void shufflesInAPartialWarp() {
        assumeTrue(device().info().target().warpSize() == 32, "needs a device with warps");
        StatementProbes.shuffles().check(device());
    }

    @Test
    void runsExactlyTheThreadsAskedFor() {
        assertThat(tally(new Geometry(5, 7, 3, 4, 4, 2))).isEqualTo(105);
        assertThat(tally(new Geometry(5, 7, 3, 4, 4, 2), 0, 1, 2)).isEqualTo(105 * (1 + 2 + 3 + 1));
        assertThat(tally(new Geometry(1, 140_001, 1, 1, 2, 1), 1))
                .isEqualTo(cell().cast(Scalar.U64, 140_001L * 140_002 / 2));
        assertThat(tally(new Geometry(1, 1, 70_000, 1, 1, 1), 2)).isEqualTo(70_000L * 70_001 / 2);
    }

    @Test
    void theLastBlockMayReachPastTheGreatestId() {
        assumeNoLoopLimit();
        try (Bench bench = new Bench(device())) {
            long cell = bench.buffer(0);
            DriverKernel kernel = bench.context.load(Kernels.lastThread(), null);
            kernel.launch(bench.stream, new Geometry(Integer.MAX_VALUE, 1, 1, 1000, 1, 1), new long[] {cell, 0});

            assertThat(bench.read(cell, 1)).containsExactly(Integer.MAX_VALUE - 1);
            kernel.close();
        }
    }

    @Test
    void recordsOneFaultWhole() {
        try (Bench bench = new Bench(device())) {
            long record = bench.buffer(new long[5]);
            DriverKernel kernel = bench.context.load(Kernels.faulting(), null);
            kernel.launch(bench.stream, new Geometry(6, 4, 1, 4, 2, 1), new long[] {77, record, 0});
            kernel.launch(bench.stream, new Geometry(9, 4, 1, 4, 2, 1), new long[] {78, record, 0});

            assertThat(bench.read(record, 5)).containsExactly(5L << 32 | 2, 2, 77, -5, 5);
            kernel.close();
        }
    }

    @Test
    void kernelsUseEveryKindOfMemoryAtAnOffset() {
        try (Bench bench = new Bench(device())) {
            DriverKernel kernel = bench.context.load(Kernels.tally(cell()), null);
            for (MemoryKind kind : MemoryKind.values()) {
                long memory = bench.context.allocate(16, kind);
                bench.context.fill(bench.stream, memory, 0, 16, 0, 4);
                kernel.launch(bench.stream, new Geometry(4, 1, 1, 4, 1, 1), new long[] {memory, 8, 3});
                assertThat(bench.read(memory, 2)).as(kind.label()).containsExactly(0, 12);
                bench.context.free(memory, kind);
            }
            kernel.close();
        }
    }

    @Test
    void fillsAndCopiesInTheOrderOfEvents() {
        try (Bench bench = new Bench(device())) {
            DriverContext context = bench.context;
            long memory = bench.buffer(0, 0);
            long other = context.createStream();
            long start = context.record(other, true);
            context.fill(other, memory, 1, 1, 0x11, 1);
            context.fill(other, memory, 2, 2, 0x2233, 2);
            context.fill(other, memory, 4, 4, 0x44556677, 4);
            long end = context.record(other, true);
            context.streamWait(bench.stream, end);
            context.copy(bench.stream, memory, 8, memory, 1, 7);

            assertThat(bench.read(memory, 2)).containsExactly(0x4455667722331100L, 0x44556677223311L);
            assertThat(context.hasHappened(end)).isTrue();
            assertThat(context.elapsed(start, end)).isPositive();
            context.destroyEvent(start);
            context.destroyEvent(end);
            context.destroyStream(other);
        }
    }

    @Test
    void refusesMoreMemoryThanThereIs() {
        try (Bench bench = new Bench(device())) {
            for (MemoryKind kind : List.of(MemoryKind.DEVICE, MemoryKind.MANAGED)) {
                assertThatThrownBy(() -> bench.context.allocate(device().info().memory() + 1, kind))
                        .isInstanceOfSatisfying(
                                GlebaError.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.MEMORY));
            }
        }
    }

    private void assumeNoLoopLimit() {
        assumeTrue(device().info().target().loopLimit() == 0, "this is too large for a software renderer");
    }

    /** The widest type that the device can add to atomically. */
    private Scalar cell() {
        return device().info().target().atomics64() ? Scalar.U64 : Scalar.U32;
    }

    private long tally(Geometry geometry, int... axes) {
        try (Bench bench = new Bench(device())) {
            long total = bench.buffer(0);
            DriverKernel kernel = bench.context.load(Kernels.tally(cell(), axes), null);
            kernel.launch(bench.stream, geometry, new long[] {total, 0, 1});
            long result = bench.read(total, 1)[0];
            kernel.close();
            return result;
        }
    }
}
