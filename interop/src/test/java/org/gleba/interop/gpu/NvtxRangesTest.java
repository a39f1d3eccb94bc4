package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.file.Path;
import java.util.Map;
import org.gleba.interop.cpu.CpuBackend;
import org.gleba.interop.loader.ChildJvm;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, disabledReason = "the stand-in library is written for Linux")
class NvtxRangesTest {
    @Test
    void eachWatchedOperationHasOneRangeThatAlwaysEnds(@TempDir Path folder) throws Exception {
        Path source = Path.of(getClass().getResource("nvtx-stand-in.c").toURI());
        Path library = Needs.library(source, folder.resolve("libnvtx.so"));
        Process child = ChildJvm.start(NvtxRangesTest.class, Map.of("GLEBA_NVTX_LIBRARY", library.toString()));
        assertThat(ChildJvm.output(child).lines())
                .containsExactly(
                        "before",
                        "push é nested",
                        "nested",
                        "pop",
                        "push é refused",
                        "pop",
                        "push é elsewhere",
                        "elsewhere",
                        "pop",
                        "after");
    }

    public static void main(String[] arguments) throws InterruptedException {
        try (Devices devices = Fixtures.devices(new CpuBackend())) {
            DeviceContext context = devices.preferred().primaryContext();
            assertThat(NvtxRanges.areAvailable()).isTrue();
            say(context, "before");
            Runnable outer = devices.watchers().observeEverywhere(new NvtxRanges(name -> "é " + name));
            Runnable inner = devices.watchers().observeThisThread(new NvtxRanges(name -> "inner " + name));
            say(context, "nested");
            inner.run();
            assertThatIllegalStateException()
                    .isThrownBy(() -> submit(context, "refused", _ -> {
                        throw new IllegalStateException();
                    }));
            Thread.ofPlatform().start(() -> say(context, "elsewhere")).join();
            outer.run();
            say(context, "after");
        }
    }

    private static void say(DeviceContext context, String name) {
        submit(context, name, _ -> System.out.println(name));
    }

    private static void submit(DeviceContext context, String name, Command command) {
        context.enter();
        try {
            context.operation(Operation.Kind.LAUNCH, name).submit(context.defaultStream(), command);
        } finally {
            context.exit();
        }
    }
}
