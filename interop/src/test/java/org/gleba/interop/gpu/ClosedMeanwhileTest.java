package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** One thread closes a context while another waits for it, which is an error only to a waiter that named it. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ClosedMeanwhileTest {
    private final LazyBackend backend = new LazyBackend();

    @AutoClose
    private final Devices devices = Fixtures.devices(backend);

    private final DeviceContext context = devices.find("lazy").newContext();
    private final CompletableFuture<Void> waiting = new CompletableFuture<>();
    private final CompletableFuture<Void> closing = waiting.thenRunAsync(context::close);

    private void leaveWork() {
        Fixtures.filled(context, 16, 1, context.defaultStream());
    }

    private void leaveWorkAndCloseDuringTheWait() {
        leaveWork();
        backend.duringNextWait.set(() -> {
            waiting.complete(null);
            while (!context.isClosed()) {
                Thread.onSpinWait();
            }
        });
    }

    private void assertClosedWhole() {
        assertThat(context.isClosed()).isTrue();
        closing.join();
        assertThat(backend.liveHandles).isZero();
    }

    @Test
    void theEndOfAScriptPassesOverIt() {
        leaveWorkAndCloseDuringTheWait();
        devices.settle();
        assertClosedWhole();
    }

    @Test
    void aTimerPassesOverIt() {
        try (CallTimer timer = new CallTimer(devices)) {
            timer.time(this::leaveWork);
            assertThat(timer.time(this::leaveWorkAndCloseDuringTheWait)).isPositive();
        }
        assertClosedWhole();
    }

    @Test
    void itsOwnSyncIsRefused() {
        leaveWorkAndCloseDuringTheWait();
        assertThatThrownBy(context::sync).hasMessage("the context is closed");
        assertClosedWhole();
    }
}
