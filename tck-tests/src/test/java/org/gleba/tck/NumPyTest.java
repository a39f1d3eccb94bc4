package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every array function against NumPy's, on {@code cpu}. The cases are in src/test/python. */
class NumPyTest {
    private static final String PYTHON = System.getenv().getOrDefault("GLEBA_TEST_PYTHON", "python3");
    private static final Path SCRIPT = Project.ROOT.resolve("tck-tests/src/test/python/compare_with_numpy.py");

    @TempDir
    Path folder;

    @Test
    void everyArrayFunctionAgrees() throws IOException, InterruptedException {
        Machine.requirePython(
                folder,
                PYTHON,
                "import numpy; assert int(numpy.__version__.split('.')[0]) >= 2",
                "needs NumPy 2 in " + PYTHON + " (GLEBA_TEST_PYTHON names another Python)");
        compare("prepare");
        Transcript run =
                Transcript.of("--device", "cpu", folder.resolve("cases.gleba").toString());
        assertThat(run.status()).as(run.err()).isZero();
        Files.writeString(folder.resolve("output.txt"), run.out());
        compare("check");
    }

    private void compare(String step) throws IOException, InterruptedException {
        Transcript run = new Child(folder, PYTHON, "-B", SCRIPT.toString(), step, folder.toString()).run();
        assertThat(run.status()).withFailMessage("%s%s", run.out(), run.err()).isZero();
    }
}
