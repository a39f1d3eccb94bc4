package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.gleba.interop.backend.Backend;
import org.gleba.interop.backend.DriverContext;
import org.gleba.interop.backend.DriverDevice;
import org.gleba.interop.cpu.CpuBackend;
import org.gleba.repl.cli.Transcript;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Up to a million cycles of create, launch and close, with a graph in one of 500; and then up to a million launches in one
 * {@code concurrent()} block that never waits. A leak of a few bytes in each would show.
 */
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
        assertThat(uses).hasSize(2 * Cycles.ROUNDS);
        assertFlat(uses.subList(0, Cycles.ROUNDS), 0);
        assertFlat(uses.subList(Cycles.ROUNDS, uses.size()), 256 * Float.BYTES);
    }

    private static void assertFlat(List<Use> uses, long used) {
        Use warm = uses.getFirst();
        Use last = uses.getLast();
        assertThat(last.heap() - warm.heap()).as("heap: %s", uses).isLessThan(1 << 20);
        assertThat(last.resident() - warm.resident()).as("resident: %s", uses).isLessThan(16 << 20);
        assertThat(last.used()).isEqualTo(used);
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

        private static final String SCRIPT = """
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
                  if i % 500 == 0 {
                    use replay = graph(fn() { mark(b[:32], i, threads: 32); b[32:] = b[:32].copy() })
                    replay()
                    replay()
                    assert(b[63] == i)
                  }
                }
                fn one_round(cycles) {
                  for i in 0..cycles { cycle(i) }
                  use other = device().new_context()
                  with other { cycle(0) }
                  context().sync()
                }
                fn measured(rounds, report, round) {
                  for _ in 0..rounds {
                    round()
                    report("${context().memory.used} ${context().memory.reserved}")
                  }
                }
                fn plain(rounds, cycles, report) => measured(rounds, report, fn() => one_round(cycles))
                fn spread(rounds, launches, report) {
                  let wide = empty(256)
                  let parts = map(fn(i) => wide[5 * i:5 * i + 8], 0..49)
                  with concurrent() {
                    measured(rounds, report, fn() { for i in 0..launches { mark(parts[i % 49], i, threads: 8) } })
                  }
                }
                """;

        private Cycles() {}

        public static void main(String[] arguments) throws ReflectiveOperationException {
            int cycles = Integer.getInteger("cycles");
            measure(real(), "plain", cycles);
            if ("cpu".equals(System.getenv("GLEBA_DEVICE"))) {
                measure(Disguise.contextOn(alwaysBusy(Backend.class, new CpuBackend()), false), "spread", cycles);
            } else {
                measure(real(), "spread", Machine.runsAll() ? cycles : cycles / 10);
            }
        }

        private static Context real() {
            return Context.newBuilder("gleba").allowAllAccess(true).build();
        }

        /** The real {@code cpu} spreads nothing. This one does, and admits that work is done only when it is awaited. */
        private static <T> T alwaysBusy(Class<T> type, Object real) {
            return Disguise.of(type, real, call -> switch (call.name()) {
                case "devices" -> List.of(alwaysBusy(DriverDevice.class, ((List<?>) call.proceed()).getFirst()));
                case "open" -> alwaysBusy(DriverContext.class, call.proceed());
                case "isHostMemory", "hasHappened" -> false;
                default -> call.proceed();
            });
        }

        private static void measure(Context context, String function, int count) {
            try (context) {
                context.eval("gleba", SCRIPT + function).executeVoid(ROUNDS, count, (ProxyExecutable) Cycles::report);
            }
        }

        private static Object report(Value... device) {
            System.gc();
            long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
            try {
                System.out.println(heap + " " + resident() + " " + device[0].asString());
            } catch (IOException unreadable) {
                throw new UncheckedIOException(unreadable);
            }
            return true;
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
