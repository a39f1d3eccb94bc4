package org.gleba.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each {@code gleba} block of the manual on {@code cpu}. A {@code text} block straight after it is all that it
 * prints, an error's report included, in which any file name stands for the block's.
 */
class DocsTest {
    private static final Pattern EXAMPLE =
            Pattern.compile("^```gleba\n(.*?)^```$(?:\\s*^```text\n(.*?)^```$)?", Pattern.MULTILINE | Pattern.DOTALL);

    @TempDir
    Path folder;

    @TestFactory
    List<DynamicTest> examples() throws IOException {
        List<Path> pages = new ArrayList<>(Project.files(Project.ROOT.resolve("docs"), ".md"));
        pages.add(Project.ROOT.resolve("README.md"));
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : pages) {
            String text = Files.readString(page);
            for (Matcher example = EXAMPLE.matcher(text); example.find(); ) {
                String place = page.getFileName() + ":"
                        + (text.substring(0, example.start()).lines().count() + 1);
                String code = example.group(1);
                String expected = example.group(2);
                tests.add(dynamicTest(place, () -> check(place, code, expected)));
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    private void check(String place, String code, String expected) {
        for (String kind : List.of("opencl", "cuda")) {
            if (code.contains("with device(\"" + kind + "\")")) {
                Machine.requireDevice(kind);
            }
        }
        if (code.contains("gl.")) {
            Machine.requireDevice("gl");
        }
        String writingElsewhere = code.replace("capture(\"", "capture(\"" + folder + "/");
        Transcript run = Transcript.of(writingElsewhere, Map.of(), "--device", "cpu", "-");
        boolean showsError =
                expected != null && expected.contains(": error: ") && !run.err().isEmpty();
        assertThat(run.status()).as("%s%n%s", place, run.err()).isEqualTo(showsError ? 1 : 0);
        if (expected != null) {
            assertThat(run.out() + run.err())
                    .as(place)
                    .isEqualTo(expected.replaceAll("[\\w/.-]+\\.gleba(?=:\\d)", "<stdin>"));
        }
    }
}
