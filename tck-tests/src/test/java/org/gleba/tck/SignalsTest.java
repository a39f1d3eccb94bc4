package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.gleba.repl.cli.Transcript;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** PoCL and LLVM install signal handlers of their own, and an embedder has no libjsig to chain them. */
class SignalsTest {
    @Test
    void javaKeepsItsExceptionsAfterOpenClAndOpenGlHaveRun(@TempDir Path folder) throws Exception {
        Machine.requireDevice("opencl");
        Machine.requireDevice("gl");
        Transcript run = Child.java(folder, Embedder.class)
                .with("GLEBA_CACHE_DIR", folder.resolve("kernels").toString())
                .with("POCL_CACHE_DIR", folder.resolve("pocl").toString())
                .run();
        assertThat(run.out().lines())
                .as(run.err())
                .containsExactly("gl 3", "opencl 42", "division throws", "null throws");
        assertThat(run.err()).doesNotContainIgnoringCase("egl").doesNotContainIgnoringCase("mesa");
        assertThat(run.status()).isZero();
    }

    static final class Embedder {
        private Embedder() {}

        public static void main(String[] arguments) {
            try (Context context = Context.newBuilder("gleba")
                    .allowAllAccess(true)
                    .option("gleba.Device", "opencl")
                    .build()) {
                context.eval("gleba", """
                        kernel divide(x: i32[], by: i32) { x[0] //= by }
                        with device("gl") { print(device().kind, (buffer([1]) + 2)[0]) }
                        let x = buffer([84])
                        divide(x, 2, threads: 1)
                        print(device().kind, x[0])
                        """);
                try {
                    System.out.println(7 / arguments.length);
                } catch (ArithmeticException _) {
                    System.out.println("division throws");
                }
                try {
                    System.out.println(System.getProperty("no such property").length());
                } catch (NullPointerException _) {
                    System.out.println("null throws");
                }
            }
        }
    }
}
