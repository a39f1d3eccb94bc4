package org.gleba.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the snippet that makes every kind of node hot under Graal, in a JVM where a failed compilation is fatal. */
class CompilationTest {
    @Test
    void everyNodeCompiles(@TempDir Path folder) throws IOException, InterruptedException {
        Path snippet = Snippets.FOLDER.resolve("hot.gleba");
        Path out = folder.resolve("out");
        Path log = folder.resolve("log");
        List<String> command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:+EnableJVMCI",
                "-XX:TieredStopAtLevel=1",
                "--upgrade-module-path=target/graal",
                "--module-path=target/truffle",
                "--add-modules=org.graalvm.truffle.runtime,org.graalvm.polyglot",
                "--enable-native-access=org.graalvm.truffle",
                "-Dgleba.root=" + System.getProperty("gleba.root"),
                "-Dpolyglot.engine.AllowExperimentalOptions=true",
                "-Dpolyglot.engine.BackgroundCompilation=false",
                "-Dpolyglot.engine.MultiTier=false",
                "-Dpolyglot.engine.SingleTierCompilationThreshold=200",
                "-Dpolyglot.engine.OSRCompilationThreshold=2000",
                "-Dpolyglot.engine.CompilationFailureAction=ExitVM",
                "-Dpolyglot.engine.TraceCompilation=true",
                "-Dpolyglot.compiler.TreatPerformanceWarningsAsErrors=call,instanceof,store,frame_merge",
                "--class-path",
                System.getProperty("java.class.path"),
                Snippets.class.getName(),
                snippet.toString());
        int status = new ProcessBuilder(command)
                .redirectOutput(out.toFile())
                .redirectError(log.toFile())
                .start()
                .waitFor();

        String trace = Files.readString(log);
        assertThat(status).as(trace).isZero();
        assertThat(out).hasSameTextualContentAs(Snippets.expected(snippet));
        List<String> compiled =
                trace.lines().filter(line -> line.contains("opt done")).toList();
        for (String name : "operators maths control containers calls failures texts arrays launches <OSR".split(" ")) {
            assertThat(compiled).as(name).anyMatch(line -> line.contains(name));
        }
    }
}
