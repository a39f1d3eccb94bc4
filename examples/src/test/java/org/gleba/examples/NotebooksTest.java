package org.gleba.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the notebooks into pages, on the built-in device. */
class NotebooksTest {
    private static final String PICTURE = "data:image/png";

    @TempDir
    Path folder;

    private String page(String name) throws IOException {
        Path page = folder.resolve(name + ".html");
        Transcript run =
                Transcript.of("notebook", "--device=cpu", "notebooks/" + name + ".gleba", "-o", page.toString());
        assertThat(run.err()).isEmpty();
        assertThat(run.status()).isZero();
        // AssertJ searches a subsequence in quadratic time, so the pictures' data is left out.
        return Files.readString(page).replaceAll(";base64,[\\w+/=]*", "");
    }

    @Test
    void everyNotebookIsTested() {
        assertThat(new File("notebooks").list())
                .containsExactlyInAnyOrder("tour.gleba", "tuning.gleba", "pipeline.gleba");
    }

    @Test
    void theTourMeasuresTheMandelbrotSet() throws IOException {
        assertThat(page("tour"))
                .containsSubsequence("cpu:0</td>", "<svg", PICTURE, ">1.52</td>", "index 400 is out of range");
    }

    @Test
    void tuningComparesEachTile() throws IOException {
        assertThat(page("tuning")).containsSubsequence("GFLOP/s</th>", ">4</td>", ">8</td>", ">16</td>", "<svg");
    }

    @Test
    void thePipelineFindsThinOutlines() throws IOException {
        assertThat(page("pipeline"))
                .containsSubsequence(PICTURE, PICTURE, PICTURE, "<svg", PICTURE)
                .containsPattern("<samp>[1-3]\\.\\d% of the pixels");
    }
}
