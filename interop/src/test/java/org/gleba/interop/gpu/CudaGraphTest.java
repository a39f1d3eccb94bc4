package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.gleba.interop.cuda.CudaBackend;
import org.gleba.interop.ir.Scalar;
import org.gleba.interop.loader.ChildJvm;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What the CUDA driver is told of a graph. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "the stand-in driver is written for Linux")
class CudaGraphTest {
    private static Path driver;

    @BeforeAll
    static void buildDriver(@TempDir Path folder) throws Exception {
        Needs.nvrtc();
        Path source =
                Path.of(CudaGraphTest.class.getResource("graph-stand-in.c").toURI());
        driver = Needs.library(source, folder.resolve("libcuda.so.1"));
    }

    @Test
    void branchesStayApartAndKernelsInARowAreChained() throws Exception {
        assertThat(run("PTX_VERSION", 90))
                .containsExactly(
                        "node 1: fill",
                        "node 2: launch after 1",
                        "node 3: copy after 2",
                        "node 4: fill",
                        "node 5: launch after 4",
                        "node 6: copy after 5",
                        "node 7: launch after 6 after 3",
                        "node 8: launch chained to 7",
                        "end",
                        "replay",
                        "4 launches, 4 copies",
                        "destroy");
    }

    @Test
    void kernelsThatCannotWaitAreNotChained() throws Exception {
        assertThat(run("PTX_VERSION", 80)).contains("node 8: launch after 7");
    }

    @Test
    void workThatCannotBeCapturedRunsStepByStep() throws Exception {
        assertThat(String.join(" ", run("REFUSED_NODE", 2)))
                .isEqualTo("node 1: fill end fill launch copy fill launch copy launch launch 4 launches, 4 copies");
    }

    private static List<String> run(String setting, int value) throws Exception {
        Map<String, String> environment = Map.of("GLEBA_CUDA_LIBRARY", driver.toString(), setting, "" + value);
        return ChildJvm.output(ChildJvm.start(CudaGraphTest.class, environment))
                .lines()
                .toList();
    }

    public static void main(String[] arguments) {
        try (Devices devices = Fixtures.devices(new CudaBackend())) {
            DeviceContext context = devices.preferred().primaryContext();
            Stream stream = context.defaultStream();
            Graph graph = Graph.record(devices.watchers(), () -> {
                Buffer left = branch(stream);
                Buffer right = branch(stream);
                Fixtures.combine(2, left, left, right, stream);
                Fixtures.combine(2, left, left, left, stream);
            });
            graph.replay(null, _ -> stream);
            System.out.println(
                    context.stats().launches() + " launches, " + context.stats().copies() + " copies");
            graph.close();
        }
    }

    /** Its source overlaps its target, so it needs a temporary. */
    private static Buffer branch(Stream stream) {
        Buffer whole = Buffer.allocate(stream.context(), Scalar.I32, 1024);
        Fills.constant(whole, new long[] {1}, stream);
        Buffer front = Views.range(whole, 0, 0, 512);
        Fixtures.combine(2, Views.range(whole, 0, 256, 512), front, front, stream);
        return whole;
    }
}
