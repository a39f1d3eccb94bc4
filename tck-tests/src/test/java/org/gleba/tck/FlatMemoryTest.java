package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.gleba.repl.cli.Transcript;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Up to a million cycles of create, launch and close. A leak of a few bytes in each would show. */
class FlatMemoryTest {
    private static final Path STATUS = Path.of("/proc/self/status");

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "opencl"})
    void nothingGrows(String device, @TempDir Path folder) throws Exception {
        Machine.requireDevice(device);
        assumeTrue(Files.exists(STATUS), "the resident size is read from Linux's /proc");
        // A heap that is all resident from the start leaves native memory as what can move the resident size.
        Transcript run = Child.java(
                        folder,
                        Cycles.class,
                        "-Dcycles=" + (device.equals("cpu") || Machine.runsAll() ? 100_000 : 20_000),
                        "-Xms64m",
                        "-Xmx64m",
                        "-XX:+AlwaysPreTouch",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1")
                .with("GLEBA_DEVICE", device)
                .run();
        assertThat(run.status()).as(run.err()).isZero();
        List<Use> uses = run.out().lines().map(Use::parse).toList();
        Use warm = uses.getFirst();
        Use last = uses.getLast();
        assertThat(uses).hasSize(Cycles.ROUNDS);
        assertThat(last.heap() - warm.heap()).as("heap: %s", uses).isLessThan(1 << 20);
        assertThat(last.resident() - warm.resident()).as("resident: %s", uses).isLessThan(16 << 20);
        assertThat(last.used()).isZero();
        assertThat(last.reserved()).isEqualTo(warm.reserved());
    }

    /** In bytes. */
    private record Use(long heap, long resident, long used, long reserved) {
        static Use parse(String line) {
            long[] numbers =
                    Stream.of(line.split(" ")).mapToLong(Long::parseLong).toArray();
            return new Use(numbers[0], numbers[1], numbers[2], numbers[3]);
        }
    }

    static final class Cycles {
        static final int ROUNDS = 10;

        private Cycles() {}

        public static void main(String[] arguments) throws IOException {
            try (Context context =
                    Context.newBuilder("gleba").allowAllAccess(true).build()) {
                Value round = context.eval("gleba", """
                        kernel mark(b: f32[], value: f32) { b[global_id.x] = value }
                        fn cycle(i) {
                          use b = empty(64)
                          mark(b, i, threads: 64)
                          if i % 100 == 0 {
                            use s = stream()
                            mark(b, -i, threads: 64, stream: s)
                            context().stream.wait(s.record())
                            assert(b[63] == -i)
                          }
                        }
                        fn one_round(cycles) {
                          for i in 0..cycles { cycle(i) }
                          use other = device().new_context()
                          with other { cycle(0) }
                          context().sync()
                          return "${context().memory.used} ${context().memory.reserved}"
                        }
                        one_round
                        """);
                for (int done = 0; done < ROUNDS; done++) {
                    String device = round.execute(Integer.getInteger("cycles")).asString();
                    System.gc();
                    long heap = ManagementFactory.getMemoryMXBean()
                            .getHeapMemoryUsage()
                            .getUsed();
                    System.out.println(heap + " " + resident() + " " + device);
                }
            }
        }

        static long resident() throws IOException {
            String line = Files.readAllLines(STATUS).stream()
                    .filter(entry -> entry.startsWith("VmRSS:"))
                    .findFirst()
                    .orElseThrow();
            return Long.parseLong(line.replaceAll("\\D", "")) << 10;
        }
    }
}
