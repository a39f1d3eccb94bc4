package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random programs over several streams must give what they give line by line. */
class OrderingTest {
    private static final int LENGTH = 24;
    private static final int BUFFERS = 4;
    private static final int STREAMS = 3;

    @Test
    void randomProgramsMatchTheHost() {
        assertThat(IntStream.range(0, 60)).allMatch(seed -> matchesTheHost(seed, new LazyBackend()));
    }

    @Test
    void withoutTheWaitsTheyDoNot() {
        assertThat(IntStream.range(0, 5)).anyMatch(seed -> {
            LazyBackend careless = new LazyBackend();
            careless.honoursWaits = false;
            return !matchesTheHost(seed, careless);
        });
    }

    @Test
    void aReadLeavesUnrelatedStreamsAlone() {
        try (Devices devices = Fixtures.devices(new LazyBackend())) {
            DeviceContext context = devices.preferred().primaryContext();
            Stream busy = context.newStream();
            Buffer shared = Fixtures.filled(context, 4, 7, context.defaultStream());
            Fixtures.combine(2, Fixtures.filled(context, 4, 0, busy), shared, shared, busy);
            assertThat(Fixtures.read(shared)).containsOnly(7);
            assertThat(busy.isDone()).isFalse();
            busy.sync();
            assertThat(busy.isDone()).isTrue();
        }
    }

    private static boolean matchesTheHost(int seed, LazyBackend backend) {
        Random random = new Random(seed);
        boolean matches = true;
        try (Devices devices = Fixtures.devices(backend)) {
            DeviceContext context = devices.preferred().primaryContext();
            Stream[] streams = new Stream[STREAMS];
            Arrays.setAll(streams, _ -> context.newStream());
            Buffer[] buffers = new Buffer[BUFFERS];
            Arrays.setAll(buffers, _ -> Fixtures.filled(context, LENGTH, 0, context.defaultStream()));
            int[][] host = new int[BUFFERS][LENGTH];
            for (int step = 0; step < 150; step++) {
                int lane = random.nextInt(STREAMS);
                int target = random.nextInt(BUFFERS);
                int source = random.nextInt(BUFFERS);
                int count = 1 + random.nextInt(LENGTH);
                int to = random.nextInt(LENGTH - count + 1);
                int from = random.nextInt(LENGTH - count + 1);
                Buffer written = Views.range(buffers[target], 0, to, count);
                Buffer read = Views.range(buffers[source], 0, from, count);
                int[] values = Arrays.copyOfRange(host[source], from, from + count);
                switch (random.nextInt(9)) {
                    case 0 -> {
                        matches &= Arrays.equals(Fixtures.read(read), values);
                        continue;
                    }
                    case 1 -> {
                        buffers[target].close();
                        buffers[target] = Fixtures.filled(context, LENGTH, step, streams[lane]);
                        Arrays.fill(host[target], step);
                        continue;
                    }
                    case 2 -> {
                        streams[lane].close();
                        streams[lane] = context.newStream();
                        continue;
                    }
                    case 3 -> {
                        values = random.ints(count).toArray();
                        Transfers.upload(written, MemorySegment.ofArray(values), streams[lane]);
                    }
                    case 4 -> Copies.copy(written, read, streams[lane]);
                    default -> {
                        Fixtures.combine(3, written, read, written, streams[lane]);
                        for (int i = 0; i < count; i++) {
                            values[i] = values[i] * 3 + host[target][to + i];
                        }
                    }
                }
                System.arraycopy(values, 0, host[target], to, count);
            }
            for (int i = 0; i < BUFFERS; i++) {
                matches &= Arrays.equals(Fixtures.read(buffers[i]), host[i]);
            }
        }
        assertThat(backend.liveHandles).as("handles left after closing").isZero();
        return matches;
    }
}
