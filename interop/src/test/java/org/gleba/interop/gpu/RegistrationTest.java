package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import org.gleba.interop.cpu.CpuBackend;
import org.gleba.interop.ir.Scalar;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The guest's streams do nothing until something waits, so any wait that is missing shows. */
class RegistrationTest {
    private final LazyBackend lazy = new LazyBackend();
    private final Devices devices = Fixtures.devices(false, lazy, new CpuBackend());
    private final DeviceContext host = devices.find("cpu").primaryContext();
    private final DeviceContext guest = devices.find("lazy").primaryContext();
    private final Buffer original = Fixtures.filled(host, 2, 1, host.defaultStream());
    private final Buffer alias = Registration.register(original, guest);

    @AfterEach
    void nothingLeaks() {
        devices.close();
        assertThat(lazy.liveHandles).isZero();
    }

    @Test
    void theHostWaitsForTheGuestsReadsAndWrites() {
        Buffer first = Copies.convert(alias, Scalar.I32, guest.newStream());
        Buffer second = Copies.convert(alias, Scalar.I32, guest.newStream());
        Fills.constant(original, new long[] {2}, host.defaultStream());
        Fixtures.combine(10, alias, alias, first, guest.newStream());
        assertThat(Fixtures.read(Transfers.across(original, guest.defaultStream())))
                .containsExactly(21, 21);
        assertThat(Fixtures.read(second)).containsExactly(1, 1);
    }

    @Test
    void theHostsPoolGetsTheMemoryBackOnlyIfTheGuestHasDone() {
        Fills.constant(alias, new long[] {5}, guest.defaultStream());
        long address = original.address();
        original.close();
        assertThat(host.memory()).isEqualTo(new DeviceContext.MemoryUse(0, 0));
        Buffer next = Fixtures.filled(host, 2, 9, host.defaultStream());
        assertThat(next.address()).isNotEqualTo(address);
        assertThat(Fixtures.read(alias)).containsExactly(5, 5);

        address = next.address();
        Buffer nextAlias = Registration.register(next, guest);
        Fills.constant(nextAlias, new long[] {6}, guest.defaultStream());
        nextAlias.close();
        next.close();
        Buffer last = Fixtures.filled(host, 2, 3, host.defaultStream());
        guest.sync();
        assertThat(last.address()).isEqualTo(address);
        assertThat(Fixtures.read(last)).containsExactly(3, 3);
    }
}
