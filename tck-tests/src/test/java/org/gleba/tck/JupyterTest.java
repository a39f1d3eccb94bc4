package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jupyter's own clients drive the kernel, as the launcher installs and starts it. The checks are in src/test/python. */
class JupyterTest {
    private static final String PYTHON = System.getenv().getOrDefault("GLEBA_TEST_JUPYTER", "python3");
    private static final Path SCRIPT = Project.ROOT.resolve("tck-tests/src/test/python/jupyter_checks.py");
    private static final String NOTEBOOK = """
            # %% [markdown]
            # # A page

            # %%
            let n = 3
            print(n)
            show(zeros([16, 16], dtype: u8))

            # %%
            2 * n
            """;

    @TempDir
    Path folder;

    @Test
    void jupytersClientsAreSatisfied() throws IOException, InterruptedException {
        Machine.requirePython(
                folder,
                PYTHON,
                "import jupyter_kernel_test, nbclient",
                "needs jupyter_kernel_test and nbclient in " + PYTHON + " (GLEBA_TEST_JUPYTER names another Python)");
        Machine.requireDevice("opencl");
        Path prefix = folder.resolve("with a space");
        succeed(new Child(folder, Project.LAUNCHER, "jupyter", "install", "--device=cpu", "--prefix=" + prefix).run());
        Path page = Files.writeString(folder.resolve("page.gleba"), NOTEBOOK);
        succeed(Transcript.of("notebook", "--device=cpu", page.toString(), "-o", folder + "/page.ipynb"));

        succeed(new Child(folder, PYTHON, "-B", SCRIPT.toString())
                .with("JUPYTER_PATH", prefix + "/share/jupyter")
                // The kernels live too briefly to repay the optimizing compiler.
                .with("GLEBA_JAVA_OPTS", "-XX:TieredStopAtLevel=1")
                .with("JUPYTER_RUNTIME_DIR", folder + "/runtime")
                .run());
    }

    private static void succeed(Transcript run) {
        assertThat(run.status()).withFailMessage("%s%s", run.out(), run.err()).isZero();
    }
}
