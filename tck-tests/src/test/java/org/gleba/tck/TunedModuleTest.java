package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TunedModuleTest {
    @TempDir
    Path folder;

    private String run(Path script) {
        Transcript run = Transcript.of("--device", "opencl", script.toString());
        assertThat(run.err()).isEmpty();
        return run.out().strip();
    }

    @Test
    void editingTheHeaderOfAModuleThatLostStartsTheSearchAgain() throws IOException {
        Machine.requireDevice("opencl");
        Files.writeString(folder.resolve("good.cl"), "kernel void put(global float* x) { x[0] = 1; }");
        Files.writeString(folder.resolve("bad.cl"), "#include \"bad.h\"\n");
        Files.writeString(folder.resolve("bad.h"), "#error one\n");
        Path script = Files.writeString(folder.resolve("search.gleba"), """
                let x = zeros(1)
                let files = {file: ["good.cl", "bad.cl"]}
                print(tune(fn(cfg) { module(cfg.file).put(x, threads: 1) }, files, budget: 0, refresh: true).remembered)
                """);
        assertThat(run(script)).isEqualTo("false");
        Files.writeString(script, Files.readString(script).replace("refresh: true", "refresh: false"));
        assertThat(run(script)).isEqualTo("true");
        Files.writeString(folder.resolve("bad.h"), "#error two\n");
        assertThat(run(script)).isEqualTo("false");
    }
}
