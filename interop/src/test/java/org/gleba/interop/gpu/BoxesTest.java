package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.gleba.interop.ir.Scalar;
import org.junit.jupiter.api.Test;

/** Random views on a back end whose driver takes every box, against a plain array. */
class BoxesTest {
    private static final int ROUNDS = 300;
    private static final int SIZE = 6 * 5 * 8;

    private final Random random = new Random(4);

    @Test
    void copiesAndFillsTouchTheirOwnElementsOnly() {
        try (Devices devices = Fixtures.devices(new LazyBackend())) {
            DeviceContext context = devices.find("lazy").primaryContext();
            Stream[] streams = {context.defaultStream(), context.newStream(), context.newStream()};
            Buffer[] buffers = {
                Buffer.allocate(context, Scalar.I32, 6, 5, 8), Buffer.allocate(context, Scalar.I32, 5, 8, 6)
            };
            int[][] models = {random.ints(SIZE).toArray(), random.ints(SIZE).toArray()};
            for (int i = 0; i < 2; i++) {
                Transfers.upload(buffers[i], MemorySegment.ofArray(models[i]), streams[0]);
            }
            for (int round = 0; round < ROUNDS; round++) {
                long[] shape = random.longs(3, 1, 5).toArray();
                int into = random.nextInt(2);
                int from = random.nextInt(2);
                Buffer target = someView(buffers[into], shape);
                Buffer source = someView(buffers[from], shape);
                int[] moved = Arrays.stream(places(source))
                        .map(at -> models[from][at])
                        .toArray();
                if (random.nextInt(8) == 0) {
                    Arrays.fill(moved, round);
                    Fills.constant(target, new long[] {round}, streams[random.nextInt(3)]);
                } else {
                    Copies.copy(target, source, streams[random.nextInt(3)]);
                }
                int[] places = places(target);
                for (int i = 0; i < places.length; i++) {
                    models[into][places[i]] = moved[i];
                }
                if (round % 5 == 0) {
                    assertThat(Fixtures.read(buffers[into]))
                            .as("round %d", round)
                            .isEqualTo(models[into]);
                }
            }
            assertThat(context.stats().copies()).isGreaterThan(ROUNDS / 4);
        }
    }

    private Buffer someView(Buffer buffer, long[] shape) {
        Views.Cut[] cuts = new Views.Cut[3];
        for (int axis = 0; axis < 3; axis++) {
            long step = 2 * shape[axis] <= buffer.extent(axis) && random.nextInt(4) == 0 ? 2 : 1;
            long travel = (shape[axis] - 1) * step;
            long start = random.nextLong(buffer.extent(axis) - travel);
            cuts[axis] = random.nextInt(16) == 0
                    ? new Views.Run(start + travel, shape[axis], -step)
                    : new Views.Run(start, shape[axis], step);
        }
        return Views.cut(buffer, cuts);
    }

    private static int[] places(Buffer view) {
        return IntStream.range(0, (int) view.size())
                .map(i -> (int) (view.offset / Integer.BYTES
                        + i / view.extent(2) / view.extent(1) * view.stride(0)
                        + i / view.extent(2) % view.extent(1) * view.stride(1)
                        + i % view.extent(2) * view.stride(2)))
                .toArray();
    }
}
