package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.gleba.repl.cli.Main;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Which of a script's operations get NVTX ranges, and their names. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "the stand-in library is written for Linux")
class NvtxTest {
    private static final String SCRIPT = """
            kernel put(b) { b[0] = 1 }
            put(empty(1), threads: 1)
            profile(fn() => put(empty(1), threads: 1))
            """;

    @TempDir
    static Path folder;

    @BeforeAll
    static void buildLibrary() throws InterruptedException {
        Path source = Project.ROOT.resolve("interop/src/test/resources/org/gleba/interop/gpu/nvtx-stand-in.c");
        try {
            Transcript gcc = new Child(folder, "gcc", "-shared", "-fPIC", "-o", "libnvtx.so", source.toString()).run();
            assertThat(gcc.status()).as(gcc.err()).isZero();
        } catch (IOException missing) {
            Machine.lacks("needs gcc: " + missing.getMessage());
        }
    }

    private static Child gleba() {
        return Child.java(folder, Main.class, "-XX:TieredStopAtLevel=1")
                .with("GLEBA_NVTX_LIBRARY", folder.resolve("libnvtx.so").toString())
                .arguments("--device", "cpu", "-e", SCRIPT);
    }

    @Test
    void withoutAToolOnlyThoseOfAProfile() throws Exception {
        assertThat(gleba().run().out()).isEqualTo("push put (<eval>:3)\npop\n");
    }

    @Test
    void underAToolEachOnce() throws Exception {
        assertThat(gleba().with("NVTX_INJECTION64_PATH", "libtool.so").run().out())
                .isEqualTo("push put (<eval>:2)\npop\npush put (<eval>:3)\npop\n");
    }
}
