package org.gleba.interop.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.backend.DriverKernel;
import org.gleba.interop.cache.DiskCache;
import org.gleba.interop.ir.Geometry;
import org.gleba.interop.ir.emit.Bench;
import org.gleba.interop.ir.emit.DeviceContract;
import org.gleba.interop.ir.emit.Emitter;
import org.gleba.interop.ir.emit.Kernels;
import org.gleba.interop.loader.ChildJvm;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenClDeviceTest extends DeviceContract {
    @Override
    protected DriverDevice device() {
        return Needs.openCl();
    }

    @Test
    void aCachedBinaryIsUsedUnlessTheDriverRejectsIt(@TempDir Path folder) throws IOException {
        OpenClDevice device = (OpenClDevice) device();
        String source = Emitter.emit(Kernels.tally(), new OpenClDialect());
        String options = device.buildOptions() + (device.isPocl() ? OpenClKernel.BOUNDED_IDS : "");
        List<String> key = PoclPrelude.suits(device, source)
                ? List.of("opencl", device.identity(), options + PoclPrelude.OPTIONS, PoclPrelude.TEXT + source)
                : List.of("opencl", device.identity(), options, source);
        byte[] rubbish = "this is not a program for any device".getBytes(StandardCharsets.UTF_8);
        DiskCache cache = new DiskCache(folder);
        cache.store(key, rubbish);

        assertThat(run(device, folder)).isEqualTo(12);
        assertThat(cache.find(key)).isNotNull().isNotEqualTo(rubbish);

        byte[] ledger = Files.readAllBytes(folder.resolve("usage-1"));
        assertThat(run(device, folder)).isEqualTo(12);
        assertThat(folder.resolve("usage-1")).hasBinaryContent(ledger);
    }

    @Test
    void theJvmKeepsItsSignalsWithoutLibjsig(@TempDir Path folder) throws Exception {
        device();
        Process child = ChildJvm.start(Embedder.class, Map.of("POCL_CACHE_DIR", folder.toString()));

        assertThat(ChildJvm.output(child).lines()).containsExactly("12", "/ by zero");
    }

    private static long run(DriverDevice device, Path cacheFolder) {
        try (Bench bench = new Bench(device)) {
            long total = bench.buffer(0);
            DriverKernel kernel = bench.context.load(Kernels.tally(), cacheFolder);
            kernel.launch(bench.stream, new Geometry(4, 1, 1, 4, 1, 1), new long[] {total, 0, 3});
            long result = bench.read(total, 1)[0];
            kernel.close();
            return result;
        }
    }

    /** Builds a kernel while another thread keeps taking the signal behind a null check. */
    static final class Embedder {
        private static volatile int[] nothing;

        public static void main(String[] arguments) {
            DriverDevice device = new OpenClBackend().devices().getFirst();
            Thread.ofPlatform().daemon().start(() -> {
                while (isNull()) {
                    LockSupport.parkNanos(1_000_000);
                }
            });
            System.out.println(run(device, null));
            try {
                System.out.println(7 / arguments.length);
            } catch (ArithmeticException thrown) {
                System.out.println(thrown.getMessage());
            }
        }

        private static boolean isNull() {
            try {
                return nothing.length < 0;
            } catch (NullPointerException _) {
                return true;
            }
        }
    }
}
