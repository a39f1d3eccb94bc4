package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** bin/gleba and bin/dist, as processes. */
class LauncherTest {
    private static final String PRINT_FOR_EVER = "while true { print(1) }";

    @TempDir
    Path folder;

    @BeforeAll
    static void build(@TempDir Path scratch) throws Exception {
        Child.prepareLauncher(scratch);
    }

    private Child gleba(String code) {
        return new Child(folder, Project.LAUNCHER, "-e", code);
    }

    /** In the script, $0 is the launcher. */
    private Child shell(String script) {
        return new Child(folder, "/bin/sh", "-c", script, Project.LAUNCHER);
    }

    @Test
    void runsThroughLinksFromAnyFolderInAnyLocale() throws Exception {
        Transcript run = shell("""
                        mkdir 'a b' && ln -s "$0" 'a b/first' && ln -s first 'a b/second'
                        name=$(printf 'caf\\303\\251')
                        echo 'print(args[0], args[1], args[2])' >"$name.gleba"
                        'a b/second' "$name.gleba" "$name" --jit '*' && rm -r 'a b' "$name.gleba"
                        """)
                .with("LC_ALL", "C")
                .with("JAVA_HOME", folder.toString())
                .with("GLEBA_JAVA_HOME", System.getProperty("java.home"))
                .with("JAVA_TOOL_OPTIONS", "-XX:+UseParallelGC")
                .run();
        assertThat(run).isEqualTo(new Transcript(0, "café --jit *\n", ""));
    }

    @Test
    void refusesAnOlderJdk() throws Exception {
        Transcript run = shell("""
                        mkdir bin && cp /bin/sh bin/java && cp /bin/sh bin/javac
                        echo 'JAVA_VERSION="21.0.25"' >release
                        GLEBA_JAVA_HOME=$PWD exec "$0" --version
                        """).run();
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("holds no JDK 25");
    }

    @Test
    void theStartCacheIsUsable() throws Exception {
        Transcript run = gleba("print(1)")
                .with("GLEBA_JAVA_OPTS", "-Xlog:class+load:file=loaded.txt")
                .run();
        assertThat(run).isEqualTo(new Transcript(0, "1\n", ""));
        assertThat(Files.readAllLines(folder.resolve("loaded.txt")))
                .filteredOn(line -> line.contains(" org.gleba.repl.cli.Cli ") || line.contains("stdlib.picture.Png "))
                .hasSize(2)
                .allMatch(line -> line.endsWith("shared objects file"));
    }

    @Test
    void aDamagedStartCacheIsHarmless() throws Exception {
        Files.writeString(folder.resolve("bad.aot"), "nonsense");
        assertThat(gleba("print(1)")
                        .with("GLEBA_JAVA_OPTS", "-XX:AOTCache=bad.aot")
                        .run())
                .isEqualTo(new Transcript(0, "1\n", ""));
    }

    @Test
    void everyPartOfTheTrainingRuns() throws Exception {
        String script = Project.ROOT
                .resolve("repl/src/main/resources/org/gleba/repl/cli/training.gleba")
                .toString();
        Transcript run = new Child(folder, Project.LAUNCHER, "test", script).run();
        assertThat(run.out()).doesNotContain("failed:").endsWith("1 passed, 0 failed, 0 skipped\n");
    }

    @Test
    void outputComesBeforeTheError() throws Exception {
        Transcript run = shell("\"$0\" -e 'for i in 0..5000 { print(i) }; throw \"end\"' 2>&1")
                .run();
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).startsWith("0\n1\n").contains("\n4998\n4999\n<eval>:1:");
    }

    @Test
    void aClosedPipeEndsTheScriptQuietly() throws Exception {
        assertThat(shell("\"$0\" -e '" + PRINT_FOR_EVER + "' | head -n 1").run())
                .isEqualTo(new Transcript(0, "1\n", ""));
    }

    @Test
    void aSignalEndsAScriptWhoseReaderHasStopped() throws Exception {
        Process process = gleba(PRINT_FOR_EVER).start();
        try (BufferedReader out = process.inputReader()) {
            assertThat(out.lines().limit(1000)).hasSize(1000);
            process.toHandle().destroy();
            assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
            assertThat(process.getErrorStream()).isEmpty();
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void exhaustionIsAnOrdinaryError() throws Exception {
        Transcript heap = gleba("let all = []; while true { all.push([len(all)]) }")
                .with("GLEBA_JAVA_OPTS", "-Xmx48m")
                .run();
        Transcript stack = gleba("fn f(n) => f(n + 1) + 1; f(0)").run();
        assertThat(heap.err()).contains("error: ", "memory").doesNotContain("java.");
        assertThat(stack.err()).startsWith("<eval>:1:").doesNotContain("java.");
        assertThat(heap.status()).isEqualTo(stack.status()).isEqualTo(1);
    }

    @Test
    void theBundleRunsOnItsOwn() throws Exception {
        assumeTrue(Machine.runsAll(), "packing takes a minute; set GLEBA_TEST_ALL=1");
        Transcript run = shell("""
                        set -e
                        mkdir 'a b' && tar -xf "$("${0%/*}/dist" --fast)" -C 'a b' --strip-components 1
                        export GLEBA_JAVA_HOME=/nonexistent GLEBA_CACHE_DIR="$PWD/cache"
                        'a b/bin/gleba' 'a b/examples/mandelbrot.gleba' 100 set.jpg >/dev/null
                        'a b/bin/gleba' --jit --device cpu 'a b/examples/edges.gleba' set.jpg
                        (cd 'a b' && bin/gleba examples/histogram.gleba examples/weather.csv temperature >/dev/null)
                        ls 'a b/README.md' 'a b/docs/raytracer.jpg' 'a b/examples/notebooks/tour.gleba' >/dev/null
                        test -s cache/start/*.aot
                        'a b/bin/gleba' js -e 1 2>&1 | grep -q 'no GraalJS'
                        """).run();
        assertThat(run.err()).isEmpty();
        assertThat(run.status()).isZero();
        assertThat(run.out()).startsWith("wrote edges.png, 100 x 80");
    }

    @Test
    void theFullBundleRunsPythonAndJs() throws Exception {
        assumeTrue(Machine.runsAll(), "packing takes minutes; set GLEBA_TEST_ALL=1");
        Transcript run = shell("""
                        set -e
                        tar -xf "$("${0%/*}/dist" --fast --full)" --strip-components 1
                        export GLEBA_JAVA_HOME=/nonexistent GLEBA_CACHE_DIR="$PWD/cache" GLEBA_DEVICE=cpu
                        bin/gleba -e 'save("in.png", zeros([4, 8]))'
                        bin/gleba python examples/hosts/pipeline.py in.png out.png
                        bin/gleba js examples/hosts/pipeline.js in.png out.png
                        """).run();
        assertThat(run).isEqualTo(new Transcript(0, "8 x 4, the busiest row is 0\n".repeat(2), ""));
    }

    @Test
    void onlyTheirOwnCommandsHaveTheOtherLanguages() throws Exception {
        Transcript run = shell("""
                        set -e
                        export GLEBA_DEVICE=cpu
                        "$0" js -e 'console.log(gleba.arange(4).sum().item(), Polyglot.eval("python", "2 ** 3"))'
                        "$0" -e 'try { install_js() } catch e { print(e.kind) }' js
                        """).run();
        assertThat(run.out()).as(run.err()).isEqualTo("6 8\npermission\n");
    }
}
