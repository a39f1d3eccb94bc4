package org.gleba.interop.cuda;

import java.nio.file.Files;
import java.nio.file.Path;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.backend.MemoryKind;
import org.gleba.interop.cuda.bindings.Cuda;
import org.gleba.interop.error.GlebaError;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.emit.Kernels;

/** What {@link StandInDriverTest} runs in processes that have the stand-in for a driver. */
final class StandInScenarios {
    private StandInScenarios() {}

    public static void main(String[] arguments) throws Exception {
        CudaBackend backend = new CudaBackend();
        switch (arguments[0]) {
            case "start" -> attempt(backend::devices);
            case "contexts" -> contexts(backend);
            case "calls" -> calls(backend.devices().getFirst().open(true));
            case "launches" -> launches(backend.devices().getFirst().open(true));
            default -> {
                backend.devices().getFirst().open(true).load(Kernels.tally(), Path.of(arguments[1]));
                System.out.println("compiler loaded: "
                        + Files.readString(Path.of("/proc/self/maps")).contains("libnvrtc"));
            }
        }
    }

    private static void contexts(CudaBackend backend) throws InterruptedException {
        DriverContext primary = backend.devices().getFirst().open(true);
        DriverContext second = backend.devices().getFirst().open(false);
        Runnable use = () -> primary.allocate(1, MemoryKind.DEVICE);
        use.run();
        use.run();
        Thread.ofPlatform().start(use).join();
        Cuda.cuCtxSetCurrent(0x999);
        use.run();
        second.allocate(1, MemoryKind.DEVICE);
        second.close();
        primary.close();
    }

    private static void calls(DriverContext context) {
        long stream = context.createStream();
        attempt(() -> context.allocate(2_000_000, MemoryKind.DEVICE));
        attempt(() -> context.allocate(600_000, MemoryKind.MANAGED));
        context.free(context.allocate(500_000, MemoryKind.MANAGED), MemoryKind.MANAGED);
        long mapped = context.allocate(64, MemoryKind.MAPPED);
        context.fill(stream, mapped, 2, 6, 0xabcd, 2);
        context.free(mapped, MemoryKind.MAPPED);
        long event = context.record(stream, false);
        System.out.println("happened: " + context.hasHappened(event));
        attempt(() -> context.elapsed(event, event));
        attempt(() -> context.awaitEvent(event));
    }

    private static void launches(DriverContext context) {
        DriverKernel kernel = context.load(Kernels.tally(2), null);
        long[] words = {0x1000, 8, -3};
        kernel.launch(0, new Geometry(100, 140_000, 65_536, 32, 2, 1), words);
        kernel.launch(0, new Geometry(Integer.MAX_VALUE, 1, 1, 1024, 1, 1), words);
        kernel.close();
    }

    private static void attempt(Runnable action) {
        try {
            action.run();
        } catch (GlebaError error) {
            System.out.println(error.kind().label() + ": " + error.getMessage()
                    + (error.hint() == null ? "" : "; " + error.hint()));
        }
    }
}
