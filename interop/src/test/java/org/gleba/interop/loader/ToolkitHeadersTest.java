package org.gleba.interop.loader;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolkitHeadersTest {
    @TempDir
    private Path root;

    private Path install(String include) throws IOException {
        Path folder = Files.createDirectories(root.resolve(include));
        Files.writeString(folder.resolve("cuda_fp16.h"), "");
        return folder;
    }

    private ToolkitHeaders find(Map<String, String> environment) {
        return ToolkitHeaders.find(new Host(Host.Family.LINUX, environment::get, root, root.toString()));
    }

    @Test
    void theMostDeliberateInstallationWins() throws IOException {
        assertThat(find(Map.of()).includeFolders()).isEmpty();
        Path system = install("usr/local/cuda/include");
        Path libraries = Files.createDirectories(system.resolve("cccl"));
        assertThat(find(Map.of()).includeFolders()).containsExactly(system, libraries);

        Path wheel = install("venv/lib/python3.12/site-packages/nvidia/cuda_runtime/include");
        String venv = root.resolve("venv").toString();
        assertThat(find(Map.of("VIRTUAL_ENV", venv)).includeFolders()).containsExactly(wheel);

        Path chosen = install("chosen/include");
        assertThat(find(Map.of(
                                "VIRTUAL_ENV",
                                venv,
                                "CUDA_HOME",
                                root.resolve("chosen").toString()))
                        .includeFolders())
                .containsExactly(chosen);
    }

    @Test
    void anotherVersionHasAnotherIdentity() throws IOException {
        Path include = install("usr/local/cuda/include");
        String before = find(Map.of()).identity();
        Files.writeString(include.resolve("cuda_fp16.h"), "// later");
        assertThat(find(Map.of()).identity()).isNotEqualTo(before);
    }
}
