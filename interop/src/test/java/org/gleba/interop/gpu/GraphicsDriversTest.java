package org.gleba.interop.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gleba.interop.loader.ChildJvm;
import org.gleba.interop.loader.Needs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The order of the calls by which CUDA and OpenCL take turns with a graphics API, and the bytes that come of it. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "the stand-in drivers are written for Linux")
class GraphicsDriversTest {
    private static final List<String> SCENARIOS = List.of("cuda", "scratch", "direct3d", "direct3d-textures", "opencl");

    private static final Map<String, List<String>> CALLS = new HashMap<>();
    private static Path cuda;

    @BeforeAll
    static void runScenarios(@TempDir Path folder) throws Exception {
        Needs.openGl();
        Needs.openCl();
        cuda = Needs.library(source("graphics-stand-in.c"), folder.resolve("cuda.so"));
        Path openCl = Needs.library(source("opencl-gl-stand-in.c"), folder.resolve("cl.so"), "-l:libOpenCL.so.1");
        Map<String, String> environment =
                Map.of("GLEBA_CUDA_LIBRARY", cuda.toString(), "GLEBA_OPENCL_LIBRARY", openCl.toString());
        String output =
                ChildJvm.output(ChildJvm.start(GraphicsScenarios.class, environment, SCENARIOS.toArray(new String[0])));
        String[] parts = output.split("\n\n", -1);
        for (int i = 0; i < SCENARIOS.size(); i++) {
            CALLS.put(SCENARIOS.get(i), parts[i].lines().toList());
        }
    }

    private static Path source(String name) throws Exception {
        return Path.of(GraphicsDriversTest.class.getResource(name).toURI());
    }

    @Test
    void cudaMapsInBatchesInStreamOrderAndOnlyWhenOwnershipChanges() {
        assertThat(CALLS.get("cuda"))
                .containsSequence(
                        "2 waits for 1",
                        "1 waits for 2",
                        "unmap 1 2 on 1",
                        "draw",
                        "draw",
                        "2 waits for 1",
                        "map 1 2 on 2",
                        "transfers 0",
                        "[21, 7, 7, 7]")
                .endsWith("unmap 1 on 3", "unregister 1", "end", "unmap 2 on 3", "unregister 2")
                .containsOnlyOnce("register 1", "register 2");
    }

    @Test
    void anOrdinaryBufferIsCopiedOnTheDeviceAndOnlyWhenItHasChanged() {
        assertThat(CALLS.get("scratch"))
                .containsSequence(
                        "unmap 3 4 on 4",
                        "draw",
                        "map 3 on 4",
                        "unmap 3 on 4",
                        "draw",
                        "map 3 on 4",
                        "transfers 0",
                        "[5, 1, 1, 1]");
    }

    @Test
    void whatCudaRefusesIsCopiedWithTheSameResult() throws Exception {
        Map<String, String> environment = Map.of("GLEBA_CUDA_LIBRARY", cuda.toString(), "REFUSE_GL", "1");
        assertThat(ChildJvm.output(ChildJvm.start(GraphicsScenarios.class, environment, "cuda"))
                        .lines())
                .containsSubsequence("draw", "draw", "transfers 3", "[21, 7, 7, 7]")
                .noneMatch(line -> line.contains("map"));
    }

    @Test
    void direct3dBuffersOfEachVersionGoBackAtEachSync() {
        for (int version = 9; version <= 11; version++) {
            int resource = version - 4;
            assertThat(CALLS.get("direct3d"))
                    .contains("register " + resource + " of Direct3D " + version)
                    .containsSequence(
                            "map " + resource + " on 6",
                            "unmap " + resource + " on 6",
                            "[" + version + ", 5, 5, 5]",
                            "unregister " + resource);
        }
        assertThat(CALLS.get("direct3d"))
                .containsSequence(
                        "unmap 8 on 7",
                        "unregister 8",
                        "value: the Direct3D resource has 12 bytes, but the shape needs 16",
                        "device: cannot register the Direct3D 11 resource: reason (NAME)");
    }

    @Test
    void aDirect3dTextureMustBeWhatItIsSaidToBe() {
        assertThat(CALLS.get("direct3d-textures"))
                .startsWith("register 9 of Direct3D 11 as a surface")
                .containsSequence("map 9 on 8", "unmap 9 on 8", "unregister 9", "[9, 0, 6, 6]")
                .containsSequence(
                        "unregister 10",
                        "value: the resource is 4 wide, 1 high and 1 deep, which is not the shape that was given")
                .containsSequence("unregister 11", "type: the resource's texels are not f32x2")
                .containsSequence(
                        "unregister 12", "device: cannot reach a graphics resource as a buffer: reason (NAME)");
    }

    @Test
    void openClSharesInAContextThatIsMadeAfterOpenGlHasStarted() {
        assertThat(CALLS.get("opencl"))
                .containsExactly(
                        "plain context",
                        "shared false",
                        "context beside OpenGL",
                        "register 1",
                        "acquire 1",
                        "register 2",
                        "acquire 2",
                        "release 1 2",
                        "finish",
                        "draw",
                        "draw",
                        "acquire 1",
                        "[6, 0, 0, 0]",
                        "end",
                        "release 1",
                        "finish");
    }
}
