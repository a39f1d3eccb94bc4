package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.cpu.CpuBackend;
import org.gleba.interop.cublas.CublasProducts;
import org.gleba.interop.cufft.CufftPlans;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.ir.VectorType;

/** What {@link VendorCallsTest} runs in processes that have the stand-ins, on the cpu back end's memory. */
final class VendorScenarios {
    private final DeviceContext context;
    private final Stream stream;
    private final Random random = new Random(1);

    private VendorScenarios(DeviceContext context) {
        this.context = context;
        stream = context.defaultStream();
    }

    public static void main(String[] arguments) {
        try (Devices devices = Fixtures.devices(new WithLibraries())) {
            VendorScenarios scenarios = new VendorScenarios(devices.preferred().primaryContext());
            switch (arguments[0]) {
                case "layouts" -> scenarios.layouts();
                case "streams" -> scenarios.streams();
                case "plans" -> scenarios.plans();
                default -> scenarios.attempts();
            }
        }
    }

    private void layouts() {
        for (int round = 0; round < 100; round++) {
            product(random.nextBoolean() ? Scalar.F32 : Scalar.F64);
        }
        for (Scalar part : List.of(Scalar.F32, Scalar.F64)) {
            for (int variant = 0; variant < 4; variant++) {
                transform(part, variant % 2, variant >= 2);
            }
        }
    }

    private void product(Scalar type) {
        int count = random.nextInt(1, 4);
        int m = random.nextInt(1, 5);
        int n = random.nextInt(1, 5);
        int k = random.nextInt(1, 5);
        boolean scattered = random.nextInt(4) == 0;
        Buffer a = operand(type, random.nextBoolean() ? count : 1, m, k, scattered);
        Buffer b = operand(type, random.nextBoolean() ? count : 1, k, n, scattered);
        Buffer out = Buffer.allocate(context, type, count, m, n);
        long allocations = context.stats().allocations();
        assertThat(VendorCalls.multiply(out, a, b, stream)).isTrue();
        if (!scattered) {
            assertThat(context.stats().allocations()).as("only scratch memory").isEqualTo(allocations + 1);
        }
        double[] left = values(a);
        double[] right = values(b);
        double[] want = new double[count * m * n];
        for (int at = 0; at < want.length; at++) {
            int batch = at / (m * n);
            for (int t = 0; t < k; t++) {
                want[at] += left[(at / n * k + t) % left.length] * right[((batch * k + t) * n + at % n) % right.length];
            }
        }
        assertThat(values(out)).containsExactly(want);
    }

    /** A window of a larger buffer, transposed at random. */
    private Buffer operand(Scalar type, int count, int rows, int columns, boolean scattered) {
        Buffer whole = numbers(type, 4, 9, 10);
        Views.Cut[] cuts = new Views.Cut[3];
        int[] sizes = {count, rows, columns};
        for (int axis = 0; axis < 3; axis++) {
            boolean reversed = scattered && random.nextBoolean();
            cuts[axis] = new Views.Run(reversed ? 3 : 1, sizes[axis], reversed ? -1 : 1);
        }
        return Views.cut(random.nextBoolean() ? whole : Views.permute(whole, new int[] {0, 2, 1}), cuts);
    }

    private void transform(Scalar part, int axis, boolean inverse) {
        Buffer from = Views.range(Views.reinterpret(numbers(part, 4, 10), new VectorType(part, 2)), 0, 1, 3);
        Buffer out = Buffer.allocate(context, from.dtype(), 3, 5);
        assertThat(VendorCalls.transform(out, from, axis, inverse, stream)).isTrue();
        double[] x = values(Views.reinterpret(from, part));
        double[] want = new double[x.length];
        int n = (int) from.extent(axis);
        int stride = (int) from.stride(axis);
        for (int at = 0; at < from.size(); at++) {
            int k = at / stride % n;
            for (int j = 0; j < n; j++) {
                int source = 2 * (at + (j - k) * stride);
                double angle = (inverse ? 2 : -2) * Math.PI * j * k / n;
                want[2 * at] += x[source] * Math.cos(angle) - x[source + 1] * Math.sin(angle);
                want[2 * at + 1] += x[source] * Math.sin(angle) + x[source + 1] * Math.cos(angle);
            }
        }
        assertThat(values(Views.reinterpret(out, part))).containsExactly(want, within(1e-5));
    }

    private void streams() {
        Stream other = context.newStream();
        Buffer a = Buffer.allocate(context, Scalar.F32, 1, 2, 2);
        Buffer b = Buffer.allocate(context, Scalar.F32, 1, 2, 2);
        Buffer c = Buffer.allocate(context, Scalar.F32, 1, 2, 2);
        Buffer d = Buffer.allocate(context, Scalar.F32, 1, 2, 2);
        VendorCalls.multiply(b, a, a, stream);
        // These two share only their scratch memory.
        VendorCalls.multiply(c, a, a, other);
        VendorCalls.transform(pairs(d), pairs(c), 1, false, stream);
        System.out.println("launches: " + context.stats().launches());
    }

    private static Buffer pairs(Buffer batch) {
        return Views.reinterpret(Views.cut(batch, new Views.At(0)), new VectorType(Scalar.F32, 2));
    }

    /** The first length is used again and again, so its plan is never the oldest. */
    private void plans() {
        for (int length = 3; length < 20; length++) {
            line(2);
            line(length);
        }
    }

    private boolean line(int length) {
        VectorType pair = new VectorType(Scalar.F32, 2);
        return VendorCalls.transform(
                Buffer.allocate(context, pair, 1, length), Buffer.allocate(context, pair, 1, length), 1, false, stream);
    }

    private void attempts() {
        for (Scalar type : List.of(Scalar.I32, Scalar.F16, Scalar.F32)) {
            Buffer a = Buffer.allocate(context, type, 1, 2, 2);
            attempt(() -> VendorCalls.multiply(Buffer.allocate(context, type, 1, 2, 2), a, a, stream));
        }
        attempt(() -> line(4));
    }

    private static void attempt(Supplier<Boolean> call) {
        try {
            System.out.println(call.get());
        } catch (GlebaError error) {
            System.out.println(error.kind().label() + ": " + error.getMessage());
        }
    }

    private Buffer numbers(Scalar type, long... shape) {
        Buffer whole = Buffer.allocate(context, Scalar.I32, shape);
        Transfers.upload(
                whole, MemorySegment.ofArray(random.ints(whole.size(), -9, 10).toArray()), stream);
        return Copies.convert(whole, type, stream);
    }

    private double[] values(Buffer buffer) {
        double[] values = new double[(int) buffer.size()];
        Transfers.download(Copies.convert(buffer, Scalar.F64, stream), MemorySegment.ofArray(values));
        return values;
    }

    /** The cpu back end with the two libraries, which prints when a stream is made to wait. */
    private static final class WithLibraries implements Backend, DriverDevice {
        private final DriverDevice cpu = new CpuBackend().devices().getFirst();

        @Override
        public String kind() {
            return "cpu";
        }

        @Override
        public List<DriverDevice> devices() {
            return List.of(this);
        }

        @Override
        public List<Finding> diagnose() {
            return List.of();
        }

        @Override
        public DeviceInfo info() {
            return cpu.info();
        }

        @Override
        public DriverContext open(boolean primary) {
            DriverContext real = cpu.open(primary);
            CublasProducts products = CublasProducts.open(() -> {});
            return (DriverContext) Proxy.newProxyInstance(
                    DriverContext.class.getClassLoader(), new Class<?>[] {DriverContext.class}, (_, method, given) -> {
                        if (method.getName().equals("streamWait")) {
                            System.out.println("wait on " + given[0]);
                        }
                        return switch (method.getName()) {
                            case "matrixLibrary" -> products;
                            case "fourierLibrary" -> CufftPlans.open(() -> {});
                            default -> method.invoke(real, given);
                        };
                    });
        }
    }
}
