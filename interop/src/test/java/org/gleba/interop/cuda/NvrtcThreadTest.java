package org.gleba.interop.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.util.List;
import java.util.Map;
import org.gleba.interop.loader.ChildJvm;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class NvrtcThreadTest {
    private static final int ENDED_BY_SIGTERM = 128 + 15;

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no signals")
    void aSignalDuringACompilationReachesTheJvm() throws Exception {
        Needs.nvrtc();
        Process child = ChildJvm.start(Compiling.class, Map.of());
        try (BufferedReader output = child.inputReader()) {
            assertThat(output.readLine()).isEqualTo("compiling");
            child.toHandle().destroy();

            assertThat(output.lines()).containsExactly("shut down");
            assertThat(child.waitFor()).isEqualTo(ENDED_BY_SIGTERM);
        } finally {
            child.destroyForcibly();
        }
    }

    /** Keeps NVRTC's front end busy for far longer than the test takes. */
    static final class Compiling {
        private static final long WELL_UNDER_WAY_MILLIS = 700;
        private static final long GIVE_UP_MILLIS = 20_000;

        public static void main(String[] arguments) throws InterruptedException {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("shut down")));
            CudaCompiler.finding();
            StringBuilder source = new StringBuilder("#define M0\n");
            for (int level = 1; level <= 32; level++) {
                source.append("#define M%d M%d M%d\n".formatted(level, level - 1, level - 1));
            }
            Thread.ofPlatform().daemon().start(() -> CudaCompiler.compile(source + "M32\n", 90, List.of()));
            Thread.sleep(WELL_UNDER_WAY_MILLIS);
            System.out.println("compiling");
            Thread.sleep(GIVE_UP_MILLIS);
        }
    }
}
