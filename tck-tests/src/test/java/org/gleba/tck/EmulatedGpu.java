package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.cpu.CpuBackend;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Target;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;

/** A {@code cpu} device that describes itself as a GPU, and so is given a GPU's form of each kernel to run. */
final class EmulatedGpu {
    private static final int MAX_BLOCK = 1024;
    private static final int SHARED_BYTES = 48 << 10;
    /** Too little for the tests that need a large GPU. */
    private static final long MAX_ALLOCATION = 8L << 30;

    private final Target target;
    private final Set<Kernel> kernels = Collections.synchronizedSet(new LinkedHashSet<>());

    private EmulatedGpu(int warpSize) {
        target = new Target(true, true, warpSize, false, MAX_BLOCK, SHARED_BYTES);
    }

    /** As CUDA shows a GPU. */
    static EmulatedGpu withWarps() {
        return new EmulatedGpu(EmulatedWarps.SIZE);
    }

    /** As OpenCL shows one. */
    static EmulatedGpu withoutWarps() {
        return new EmulatedGpu(0);
    }

    /** Asserts that no {@code test} block of the file fails, and gives the kernels that they launched. */
    List<Kernel> pass(Path file) throws IOException, ReflectiveOperationException {
        kernels.clear();
        try (Context context = Disguise.contextOn(disguised(Backend.class, new CpuBackend()), true)) {
            Source source = Source.newBuilder("gleba", file.toFile()).build();
            for (Value test : context.eval(source).as(Value[].class)) {
                run(test);
            }
        }
        return List.copyOf(kernels);
    }

    private static void run(Value test) {
        try {
            test.executeVoid();
        } catch (PolyglotException failure) {
            if (failure.isInternalError()) {
                throw failure;
            }
            Value error = failure.getGuestObject();
            assertThat(error.getMember("kind").asString())
                    .as("\"%s\": %s", test.getMember("name"), error.getMember("report"))
                    .isEqualTo("skip");
        }
    }

    /** Wraps a back end, and in turn its devices and their contexts. */
    private <T> T disguised(Class<T> type, Object real) {
        return Disguise.of(type, real, call -> {
            if (call.name().equals("load")) {
                Kernel kernel = (Kernel) call.given().getFirst();
                kernels.add(kernel);
                return call.with(0, EmulatedWarps.rewrite(kernel, MAX_BLOCK)).proceed();
            }
            return switch (call.proceed()) {
                case null -> null;
                case DriverContext context -> disguised(DriverContext.class, context);
                case DeviceInfo info -> likeAGpu(info);
                case List<?> devices
                when call.name().equals("devices") -> List.of(disguised(DriverDevice.class, devices.getFirst()));
                case Object other -> other;
            };
        });
    }

    private DeviceInfo likeAGpu(DeviceInfo cpu) {
        return new DeviceInfo(
                cpu.name(),
                true,
                cpu.memory(),
                Math.min(cpu.maxAllocation(), MAX_ALLOCATION),
                cpu.computeUnits(),
                cpu.maxBlockShape(),
                target,
                cpu.attributes());
    }
}
