package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.gleba.repl.cli.Terminal;
import org.gleba.repl.cli.TestFile;
import org.gleba.repl.cli.TestFile.Case;
import org.gleba.repl.cli.TestFile.Outcome;
import org.gleba.repl.cli.TestFile.Verdict;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.opentest4j.TestAbortedException;

/** Every {@code test} block under src/test/gleba. Each kind of device has a test class, so that they run side by side. */
final class Conformance {
    private Conformance() {}

    /** The files that are named take a software device long to compile, so there they need GLEBA_TEST_ALL=1. */
    static Stream<DynamicNode> suiteOn(String device, String... slowFiles) throws IOException {
        try {
            Machine.requireDevice(device);
        } catch (TestAbortedException missing) {
            // A factory that aborts is not reported at all.
            return Stream.of(dynamicTest(device, () -> abort(missing.getMessage())));
        }
        assertThat(files().stream().map(Conformance::nameOf).toList()).containsAll(List.of(slowFiles));
        List<String> left = Machine.runsAll() || isGpu(device) ? List.of() : List.of(slowFiles);
        return files().stream()
                .map(file -> left.contains(nameOf(file))
                        ? dynamicTest(nameOf(file), () -> abort("slow on " + device + "; set GLEBA_TEST_ALL=1"))
                        : dynamicContainer(nameOf(file), testsOf(file, device)));
    }

    private static boolean isGpu(String device) {
        return Transcript.of("--device", device, "-e", "print(device().attributes.gpu)")
                .out()
                .equals("true\n");
    }

    static Stream<DynamicTest> forEachFile(ThrowingConsumer<Path> check) throws IOException {
        return DynamicTest.stream(files().stream(), Conformance::nameOf, check);
    }

    static List<Path> files() throws IOException {
        List<Path> files = Project.files(Project.SUITE, ".gleba");
        assertThat(files).isNotEmpty();
        return files;
    }

    private static String nameOf(Path file) {
        return Project.SUITE.relativize(file).toString();
    }

    private static Stream<DynamicNode> testsOf(Path file, String device) {
        Terminal terminal = new Terminal(InputStream.nullInputStream(), false, System.out, System.err, Map.of());
        TestFile tests = new TestFile(terminal, device);
        return tests.load(file).stream()
                .<DynamicNode>map(test -> dynamicTest(test.name(), () -> check(test, device)))
                .onClose(tests::close);
    }

    private static void check(Case test, String device) {
        Outcome outcome = test.body().get();
        assumeFalse(outcome.verdict() == Verdict.SKIPPED, outcome.detail());
        assertThat(outcome.verdict())
                .withFailMessage("\"%s\" on %s:%n%s", test.name(), device, outcome.detail())
                .isEqualTo(Verdict.PASSED);
    }
}
