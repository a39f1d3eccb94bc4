package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Under {@code --jit}, code that uses devices compiles. A failure or a bailout ends the JVM. */
class GraalTest {
    @Test
    void theCoreSuiteAndLoopsOfLaunchesAndArithmeticCompile(@TempDir Path folder) throws Exception {
        Child.prepareLauncher(folder);
        Files.writeString(folder.resolve("loop.gleba"), """
                kernel bump(x: i32[], by: i32) { x[global_id.x] += by }
                fn cycle(i) {
                  use x = full(4, i)
                  bump(x[1:], 2, threads: 3)
                  x[0] = x[3] + len(x)
                  return x[0]
                }
                fn arithmetic(i) {
                  let m = full([2, 2], i) + 1
                  m[m > i] += 1
                  return cumsum(m @ m - m)[-1]
                }
                test "hot" {
                  for i in 0..20 { assert(cycle(i) == i + 6) }
                  for i in 0..5 { assert(arithmetic(i) == 8 * (i + 2) ** 2 - 4 * (i + 2)) }
                }
                """);
        String core = Project.SUITE.resolve("core.gleba").toString();
        Transcript run = new Child(folder, Project.LAUNCHER, "test", "--jit", "--device", "cpu", core, "loop.gleba")
                .with("GLEBA_JAVA_OPTS", """
                        -XX:TieredStopAtLevel=1
                        -Dpolyglot.engine.CompileImmediately=true
                        -Dpolyglot.engine.BackgroundCompilation=false
                        -Dpolyglot.engine.MultiTier=false
                        -Dpolyglot.engine.CompilationFailureAction=ExitVM
                        -Dpolyglot.engine.TraceCompilation=true
                        """)
                .run();
        assertThat(run.status()).as(run.out() + run.err()).isZero();
        assertThat(run.err())
                .containsPattern("opt done.* cycle")
                .containsPattern("opt done.* arithmetic")
                .doesNotContain("opt failed");
    }
}
