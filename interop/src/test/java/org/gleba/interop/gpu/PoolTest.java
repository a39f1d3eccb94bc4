package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Scalar;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PoolTest {
    private static final long MIB = 1 << 20;

    private final LazyBackend backend = new LazyBackend();
    private final Devices devices = Fixtures.devices(backend);
    private final DeviceContext context = devices.preferred().primaryContext();

    @AfterEach
    void nothingLeaks() {
        devices.close();
        assertThat(backend.liveHandles).isZero();
    }

    @Test
    void aFullDeviceTakesBackIdleBlocks() {
        backend.capacity = 8 * MIB;
        Buffer.allocate(context, Scalar.U8, 6 * MIB).close();
        try (Buffer other = Buffer.allocate(context, Scalar.U8, 4 * MIB)) {
            assertThat(context.memory().reserved()).isEqualTo(other.bytes());
        }
    }

    @Test
    void aFullDeviceTakesBackUnreachableBuffers() {
        backend.capacity = 8 * MIB;
        for (int i = 0; i < 6; i++) {
            assertThat(Buffer.allocate(context, Scalar.U8, 3 * MIB).bytes()).isEqualTo(3 * MIB);
        }
    }

    @Test
    void outOfMemoryLosesNothing() {
        backend.capacity = 8 * MIB;
        Buffer kept = Fixtures.filled(context, MIB, 5, context.defaultStream());
        assertThatThrownBy(() -> Buffer.allocate(context, Scalar.U8, 6 * MIB))
                .isInstanceOfSatisfying(
                        GlebaError.class, error -> assertThat(error.kind()).isEqualTo(ErrorKind.MEMORY))
                .hasMessageContaining("6.0 MiB");
        assertThat(Fixtures.read(Views.range(kept, 0, MIB - 2, 2))).containsExactly(5, 5);
    }

    @Test
    void kernelsBeyondTheTableAreUnloadedAndComeBack() {
        Stream stream = context.defaultStream();
        Buffer one = Fixtures.filled(context, 1, 1, stream);
        Buffer out = Fixtures.filled(context, 1, 0, stream);
        for (int factor = 2; factor < KernelTable.CAPACITY + 50; factor++) {
            Fixtures.combine(factor, out, one, one, stream);
        }
        assertThat(backend.liveHandles).isLessThan(KernelTable.CAPACITY);
        Fixtures.combine(2, out, one, one, stream);
        assertThat(Fixtures.read(out)).containsExactly(3);
    }
}
