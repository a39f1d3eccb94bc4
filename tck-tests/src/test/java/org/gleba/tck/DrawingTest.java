package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.gleba.repl.cli.Transcript;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What of drawing a test block cannot see: threads, files and what is shown. */
class DrawingTest {
    @BeforeAll
    static void requireOpenGl() {
        Machine.requireDevice("gl");
    }

    @Test
    void threadsDrawOnOneCanvasWithOneProgram() throws InterruptedException, ExecutionException {
        try (Context context = Context.newBuilder("gleba")
                        .option("gleba.Device", "cpu")
                        .allowNativeAccess(true)
                        .build();
                ExecutorService threads = Executors.newFixedThreadPool(3)) {
            Value add = context.eval("gleba", """
                    let canvas = gl.canvas(3, 1, dtype: f32, channels: 1)
                    let program = gl.program(
                      vertex: "in float x; void main() { gl_Position = vec4((x - 1) / 1.5, 0, 0, 1); }",
                      fragment: "uniform float level; out float color; void main() { color = level; }")
                    fn add(x) {
                      let at = buffer([float(x)])
                      for i in 0..50 {
                        canvas.draw(program, attributes: {x: at}, uniforms: {level: x + 1}, mode: "points", blend: "add")
                      }
                    }
                    add""");
            List<Callable<Value>> work = List.of(() -> add.execute(0), () -> add.execute(1), () -> add.execute(2));

            for (Future<Value> done : threads.invokeAll(work)) {
                done.get();
            }

            assertThat(context.eval("gleba", "canvas.read().to_list()")).hasToString("[[50.0, 100.0, 150.0]]");
        }
    }

    @Test
    void anErrorInAStagesFileHasItsLine(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("a.vert"), "void main() { gl_Position = vec4(0); }\n");
        Files.writeString(
                folder.resolve("a.frag"), "#version 450\nout vec4 color;\nvoid main() {\n  color = tint;\n}\n");
        Path script =
                Files.writeString(folder.resolve("a.gleba"), "gl.program(vertex: \"a.vert\", fragment: \"a.frag\")");

        Transcript run = Transcript.of("--device", "cpu", script.toString());

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("a.frag:4:", "color = tint;");
    }

    @Test
    void aCanvasIsShownAsAPicture() {
        Transcript run = Transcript.of("--device", "cpu", "-e", "show(gl.canvas(3, 2))");

        assertThat(run.out()).as(run.err()).isEqualTo("<picture 3 x 2, RGBA>\n");
    }
}
