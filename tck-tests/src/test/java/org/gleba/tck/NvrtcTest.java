package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.backend.DeviceInfo;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.cpu.CpuBackend;
import org.gleba.interop.cuda.CudaCompiler;
import org.gleba.interop.cuda.CudaDialect;
import org.gleba.interop.gpu.Devices;
import org.gleba.interop.ir.Kernel;
import org.gleba.interop.ir.Target;
import org.gleba.interop.ir.emit.Emitter;
import org.gleba.language.device.Session;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Compiles with NVRTC every kernel that the conformance suite launches. The suite runs on a {@code cpu} device that
 * asks for a GPU's form of each kernel; one that needs warp shuffles is left to the drivers' own tests.
 */
class NvrtcTest {
    private static final int HOPPER = 90;

    @TestFactory
    Stream<DynamicTest> everyKernelOfTheSuite() throws IOException {
        Machine.requireNvrtc();
        return Project.files(Project.SUITE, ".gleba").stream()
                .map(file -> dynamicTest(Project.SUITE.relativize(file).toString(), () -> compile(file)));
    }

    private static void compile(Path file) throws Exception {
        List<Kernel> kernels = launchedBy(file);
        if (file.endsWith("core.gleba")) {
            assertThat(kernels).hasSizeGreaterThan(5);
        }
        if (!kernels.isEmpty()) {
            String source = Emitter.emit(kernels, new CudaDialect());
            assertThat(CudaCompiler.compile(source, HOPPER, List.of()).cubin()).isTrue();
        }
    }

    private static List<Kernel> launchedBy(Path file) throws Exception {
        Set<Kernel> kernels = Collections.synchronizedSet(new LinkedHashSet<>());
        try (Context context = Context.newBuilder("gleba")
                .allowAllAccess(true)
                .out(OutputStream.nullOutputStream())
                .option("gleba.Test", "true")
                .option("gleba.Device", "cpu")
                .build()) {
            context.initialize("gleba");
            context.enter();
            replaceBackends(Session.current(), recording(Backend.class, new CpuBackend(), kernels));
            context.leave();
            for (Value test : context.eval(
                            Source.newBuilder("gleba", file.toFile()).build())
                    .as(Value[].class)) {
                try {
                    test.executeVoid();
                } catch (PolyglotException failure) {
                    assertThat(failure.getGuestObject().getMember("kind").asString())
                            .as(failure.getMessage())
                            .isEqualTo("skip");
                }
            }
        }
        return new ArrayList<>(kernels);
    }

    private static void replaceBackends(Session session, Backend backend) throws ReflectiveOperationException {
        Field devices = Session.class.getDeclaredField("devices");
        Field backends = Devices.class.getDeclaredField("backends");
        devices.setAccessible(true);
        backends.setAccessible(true);
        backends.set(devices.get(session), List.of(backend));
    }

    /** Wraps a back end, and in turn its devices and their contexts. */
    private static <T> T recording(Class<T> type, Object real, Set<Kernel> kernels) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (_, method, given) -> {
            if (method.getName().equals("load")) {
                kernels.add((Kernel) given[0]);
            }
            try {
                return switch (method.invoke(real, given)) {
                    case null -> null;
                    case DriverContext context -> recording(DriverContext.class, context, kernels);
                    case DeviceInfo info -> likeAGpu(info);
                    case List<?> devices
                    when method.getName().equals("devices") ->
                        List.of(recording(DriverDevice.class, devices.getFirst(), kernels));
                    case Object other -> other;
                };
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
        }));
    }

    private static DeviceInfo likeAGpu(DeviceInfo info) {
        Target cpu = info.target();
        return new DeviceInfo(
                info.name(),
                info.gpu(),
                info.memory(),
                info.maxAllocation(),
                info.computeUnits(),
                info.maxBlockShape(),
                new Target(cpu.f64(), cpu.atomics64(), cpu.warpSize(), false, cpu.maxBlock(), cpu.sharedBytes()),
                info.attributes());
    }
}
