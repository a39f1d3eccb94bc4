package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import org.gleba.interop.cpu.CpuBackend;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What scripts cannot reach, or only slowly. */
class GraphTest {
    private final Devices devices = Fixtures.devices(new CpuBackend());
    private final DeviceContext context = devices.preferred().primaryContext();
    private final Stream stream = context.defaultStream();
    private final Buffer one = Fixtures.filled(context, 1, 1, stream);
    private final Buffer out = Fixtures.filled(context, 1, 0, stream);

    @AfterEach
    void closeDevices() {
        devices.close();
    }

    private Graph record(Runnable work) {
        return Graph.record(devices.watchers(), work);
    }

    private void replay(Graph graph) {
        graph.replay(null, _ -> stream);
    }

    @Test
    void anotherThreadsWorkRunsMeanwhile() {
        Graph graph = record(() -> {
            Fixtures.combine(1, out, out, one, stream);
            int[] seen = CompletableFuture.supplyAsync(() -> {
                        Fixtures.combine(5, out, one, one, stream);
                        return Fixtures.read(out);
                    })
                    .join();
            assertThat(seen).containsExactly(6);
        });
        replay(graph);
        assertThat(Fixtures.read(out)).containsExactly(7);
    }

    @Test
    void itsKernelsAreNotUnloaded() {
        Graph graph = record(() -> Fixtures.combine(2, out, one, one, stream));
        Fixtures.combine(3, out, one, one, stream);
        context.kernels.unloadAll();
        long compiles = context.stats().compiles();
        replay(graph);
        Fixtures.combine(2, out, out, one, stream);
        assertThat(context.stats().compiles()).isEqualTo(compiles);
        Fixtures.combine(3, out, out, one, stream);
        assertThat(context.stats().compiles()).isEqualTo(compiles + 1);
        assertThat(Fixtures.read(out)).containsExactly(22);
    }

    @Test
    void aForgottenGraphGivesItsTemporariesBack() {
        long used = context.memory().used();
        record(() -> Fixtures.filled(context, 1000, 1, stream).close());
        context.trim();
        assertThat(context.memory().used()).isEqualTo(used);
    }

    @Test
    void graphsInGraphsCountTowardsTheLimit() {
        Graph part = record(() -> {
            for (int i = 0; i < Recording.MOST_STEPS / 10; i++) {
                Copies.copy(out, one, stream);
            }
        });
        Graph whole = record(() -> {
            for (int i = 0; i < 10; i++) {
                replay(part);
            }
            assertThatThrownBy(() -> replay(part)).hasMessageContaining("at most 200000");
            assertThatThrownBy(() -> Copies.copy(out, one, stream)).hasMessageContaining("at most 200000");
        });
        assertThat(whole.size()).isEqualTo(Recording.MOST_STEPS);
    }
}
