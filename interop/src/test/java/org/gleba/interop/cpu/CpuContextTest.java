package org.gleba.interop.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Scalar;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CpuContextTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final DriverContext context = rig.context;

    @Test
    void moreThanTheMachineHasIsAMemoryError() {
        for (long bytes : new long[] {rig.device.info().memory() + 1, Long.MAX_VALUE}) {
            assertThatThrownBy(() -> context.allocate(bytes, MemoryKind.DEVICE))
                    .isInstanceOfSatisfying(
                            GlebaError.class, e -> assertThat(e.kind()).isEqualTo(ErrorKind.MEMORY));
        }
    }

    @Test
    void whatIsInUseCountsUntilItIsFreed() {
        NativeHeap heap = new NativeHeap(1000);
        for (int i = 0; i < 2 * NativeHeap.EARLY_BLOCKS; i++) {
            long block = heap.allocate(600);
            assertThat(block % NativeHeap.ALIGNMENT).isZero();
            assertThatThrownBy(() -> heap.allocate(600)).isInstanceOf(GlebaError.class);
            heap.free(block);
        }
    }

    @Test
    void aFillCoversItsRangeAndNoMore() {
        int count = 20_001;
        long memory = rig.zeros(2L * count + 4);
        context.fill(0, memory, 2, 2L * count, 0x7f1234, 2);
        long[] expected = new long[count + 2];
        Arrays.fill(expected, 1, count + 1, 0x1234);
        assertThat(rig.read(memory, Scalar.U16, count + 2)).isEqualTo(expected);
    }

    @Test
    void bytesTravelThroughStaging() {
        long memory = rig.buffer(Scalar.U8, 1, 2, 3, 4, 5, 6);
        MemorySegment staging = context.allocateStaging(2);
        context.download(0, memory, 1, staging);
        context.upload(0, memory, 4, staging);
        context.copy(0, memory, 0, memory, 3, 1);
        context.freeStaging(staging);
        assertThat(rig.read(memory, Scalar.U8, 6)).containsExactly(4, 2, 3, 4, 2, 3);
    }

    @Test
    void eventsHaveHappenedInOrder() {
        long stream = context.createStream();
        long start = context.record(stream, true);
        long end = context.record(stream, true);
        assertThat(context.hasHappened(end)).isTrue();
        assertThat(context.elapsed(start, end)).isPositive();
    }
}
