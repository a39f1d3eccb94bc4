package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every back end computes what the host does. Each has seeds of its own, and fewer where compiling is slow. */
class RandomKernelsTest {
    @ParameterizedTest
    @CsvSource({"cpu, 1, 12", "opencl, 100, 3", "cuda, 200, 8", "gl, 300, 3"})
    void agreeWithTheHost(String device, long firstSeed, int count, @TempDir Path folder) throws IOException {
        Machine.requireDevice(device);
        Path script = Files.writeString(folder.resolve("random.gleba"), RandomKernels.script(firstSeed, count));
        assertThat(Transcript.of("test", "--device", device, script.toString()).out())
                .contains(count + " passed, 0 failed");
    }
}
