package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fusing changes no result. Each back end has seeds of its own, and fewer where compiling is slow. */
class RandomArraysTest {
    @ParameterizedTest
    @CsvSource({"cpu, 1, 60", "opencl, 100, 2", "cuda, 200, 8", "gl, 300, 2"})
    void agreeWithTheHost(String device, long firstSeed, int count, @TempDir Path folder) throws IOException {
        Machine.requireDevice(device);
        Path script = Files.writeString(folder.resolve("random.gleba"), RandomArrays.script(firstSeed, count));
        assertThat(Transcript.of("test", "--device", device, script.toString()).out())
                .contains(count + " passed, 0 failed");
    }
}
