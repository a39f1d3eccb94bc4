package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.gleba.interop.ir.Expr;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.build.Builder;
import org.gleba.interop.ir.template.ElementFunction;
import org.gleba.interop.ir.template.Reducer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every schedule of the reduction template against plain loops. A CPU can run a GPU's schedule too. */
class ReductionsTest {
    private static final long[][] SHAPES = {
        {}, {1}, {37}, {300_001}, {3, 70_000}, {70_000, 3}, {600, 40}, {5, 9, 64}, {1, 7, 1, 6}, {0, 4}
    };

    private record Same() implements ElementFunction {
        @Override
        public String name() {
            return "same";
        }

        @Override
        public List<Expr> apply(Builder builder, Inputs inputs) {
            return inputs.elements().getFirst();
        }
    }

    @ParameterizedTest
    @CsvSource({"cpu, 120", "cpu as a GPU, 120", "opencl, 6", "cuda, 100"})
    void randomReductionsMatchTheHost(String kind, int cases) {
        Random random = new Random(7);
        try (Devices devices =
                Fixtures.devices(kind.contains("GPU") ? LazyBackend.likeAGpu() : Fixtures.backend(kind))) {
            DeviceContext context = devices.all().getFirst().primaryContext();
            for (int i = 0; i < cases; i++) {
                checkOne(context, random);
            }
        }
    }

    @Test
    void aLongFloatSumKeepsItsSmallTerms() {
        try (Devices devices = Fixtures.devices(Fixtures.backend("cpu"))) {
            DeviceContext context = devices.preferred().primaryContext();
            Buffer tenth = Buffer.allocate(context, Scalar.F32, 1);
            Fills.constant(tenth, new long[] {Scalar.F32.encode(0.1)}, context.defaultStream());
            Buffer sum =
                    reduce(Reducer.SUM, Views.broadcast(tenth, new long[] {1 << 26}), BitSet.valueOf(new long[] {1}));
            assertThat(read(sum)).containsExactly((double) (0.1f * (1 << 26)));
        }
    }

    private static void checkOne(DeviceContext context, Random random) {
        Reducer reducer = Reducer.values()[random.nextInt(Reducer.values().length)];
        Scalar type = List.of(Scalar.F32, Scalar.I8, Scalar.F64, Scalar.I64).get(random.nextInt(4));
        long[] shape = SHAPES[random.nextInt(SHAPES.length)];
        double[] data = new double[(int) Shapes.checkedSize(shape)];
        Arrays.setAll(data, _ -> reducer == Reducer.PROD ? random.nextInt(2) * 2 - 1 : random.nextInt(-9, 10));
        if (type.isFloat() && data.length > 0 && random.nextInt(3) == 0) {
            data[random.nextInt(data.length)] = Double.NaN;
        }
        Buffer doubles = Buffer.allocate(context, Scalar.F64, shape);
        Transfers.upload(doubles, MemorySegment.ofArray(data), context.defaultStream());
        Buffer input = Copies.convert(doubles, type, context.defaultStream());
        if (shape.length > 0 && shape[shape.length - 1] > 4 && random.nextBoolean()) {
            int skipped = random.nextBoolean() ? 1 : 4;
            input = Views.range(input, shape.length - 1, skipped, shape[shape.length - 1] - skipped);
        }
        Buffer view = random.nextInt(3) == 0 ? Views.transpose(input) : input;
        BitSet axes =
                BitSet.valueOf(new long[] {random.nextInt(1 << shape.length) | random.nextInt(1 << shape.length)});
        String label = reducer + " of " + type + Shapes.describe(view.shape()) + " over " + axes;
        List<List<Double>> groups = groups(read(view), view.shape(), axes);
        if (!reducer.hasIdentity() && axes.stream().anyMatch(axis -> view.extent(axis) == 0)) {
            assertThatThrownBy(() -> reduce(reducer, view, axes), label).hasMessageContaining("no elements");
            return;
        }
        Buffer result = reduce(reducer, view, axes);
        double[] expected = groups.stream()
                .mapToDouble(group -> onTheHost(reducer, group))
                .map(value -> result.dtype() == Scalar.F32 ? (float) value : value)
                .map(value -> value + 0.0)
                .toArray();
        assertThat(Arrays.stream(read(result)).map(value -> value + 0.0).toArray())
                .as(label)
                .isEqualTo(expected);
    }

    private static Buffer reduce(Reducer reducer, Buffer input, BitSet axes) {
        Stream stream = input.context().defaultStream();
        return Reductions.run(
                reducer,
                new Same(),
                (Scalar) input.dtype(),
                new Buffer[] {input},
                new long[0],
                input.shape(),
                axes,
                stream);
    }

    private static double[] read(Buffer buffer) {
        double[] values = new double[(int) buffer.size()];
        try (Buffer doubles =
                Copies.convert(buffer, Scalar.F64, buffer.context().defaultStream())) {
            Transfers.download(doubles, MemorySegment.ofArray(values));
        }
        return values;
    }

    private static List<List<Double>> groups(double[] elements, long[] shape, BitSet axes) {
        long results = 1;
        for (int axis = 0; axis < shape.length; axis++) {
            results *= axes.get(axis) ? 1 : shape[axis];
        }
        List<List<Double>> groups = new ArrayList<>();
        while (groups.size() < results) {
            groups.add(new ArrayList<>());
        }
        long[] strides = Shapes.strides(shape);
        for (int i = 0; i < elements.length; i++) {
            long group = 0;
            for (int axis = 0; axis < shape.length; axis++) {
                group = axes.get(axis) ? group : group * shape[axis] + i / strides[axis] % shape[axis];
            }
            groups.get((int) group).add(elements[i]);
        }
        return groups;
    }

    private static double onTheHost(Reducer reducer, List<Double> group) {
        return switch (reducer) {
            case SUM -> group.stream().reduce(0.0, Double::sum);
            case PROD -> group.stream().reduce(1.0, (a, b) -> a * b);
            case MIN -> group.stream().reduce(Math::min).orElseThrow();
            case MAX -> group.stream().reduce(Math::max).orElseThrow();
            case MEAN -> onTheHost(Reducer.SUM, group) / group.size();
            case ARGMIN -> group.indexOf(onTheHost(Reducer.MIN, group));
            case ARGMAX -> group.indexOf(onTheHost(Reducer.MAX, group));
            case ANY -> group.stream().anyMatch(value -> value != 0) ? 1 : 0;
            case ALL -> group.stream().allMatch(value -> value != 0) ? 1 : 0;
        };
    }
}
