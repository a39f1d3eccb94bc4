package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.gleba.interop.error.ErrorKind;
import org.gleba.interop.error.GlebaError;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Any Java thread may call. */
class ThreadsTest {
    private static final int THREADS = 4;

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "opencl", "gl", "cuda"})
    void threadsShareOneBuffer(String kind) throws Exception {
        try (Devices devices = Fixtures.devices(Fixtures.backend(kind));
                ExecutorService pool = Executors.newFixedThreadPool(THREADS)) {
            DeviceContext context = devices.find(kind).primaryContext();
            Buffer total = Fixtures.filled(context, 1000, 0, context.defaultStream());
            Callable<Integer> adder = () -> {
                try (Stream stream = context.newStream()) {
                    for (int round = 0; round < 100; round++) {
                        try (Buffer one = Fixtures.filled(context, 1000, 1, stream)) {
                            Fixtures.combine(1, total, one, total, stream);
                        }
                        int[] seen = Fixtures.read(total);
                        assertThat(seen).containsOnly(seen[0]);
                    }
                }
                return 0;
            };
            for (Future<Integer> done : pool.invokeAll(Collections.nCopies(THREADS, adder))) {
                done.get();
            }
            assertThat(Fixtures.read(total)).containsOnly(100 * THREADS);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "opencl", "gl", "cuda"})
    void closingAContextStopsItsUsersWithAnError(String kind) throws Exception {
        try (Devices devices = Fixtures.devices(Fixtures.backend(kind));
                ExecutorService pool = Executors.newFixedThreadPool(THREADS)) {
            DeviceContext context = devices.find(kind).newContext();
            CountDownLatch running = new CountDownLatch(THREADS);
            List<Future<ErrorKind>> users = new ArrayList<>();
            for (int i = 0; i < THREADS; i++) {
                users.add(pool.submit(() -> useUntilItFails(context, running)));
            }
            running.await();
            context.close();
            for (Future<ErrorKind> user : users) {
                assertThat(user.get()).isEqualTo(ErrorKind.CLOSED);
            }
        }
    }

    private static ErrorKind useUntilItFails(DeviceContext context, CountDownLatch running) {
        try {
            Buffer buffer = Fixtures.filled(context, 1 << 16, 1, context.defaultStream());
            for (int round = 0; ; round++) {
                Fixtures.combine(1, buffer, buffer, buffer, context.defaultStream());
                Fixtures.read(buffer);
                if (round == 3) {
                    running.countDown();
                }
            }
        } catch (GlebaError error) {
            return error.kind();
        }
    }
}
