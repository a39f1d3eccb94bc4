package org.gleba.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's Python, JavaScript and Java. A {@code text} block straight after a block is all that it prints. */
class HostDocsTest {
    private static final Path ROOT = Path.of(System.getProperty("gleba.root"));
    private static final Pattern EXAMPLE = Pattern.compile(
            "^```(python|js|java)\n(.*?)^```$(?:\\s*^```text\n(.*?)^```$)?", Pattern.MULTILINE | Pattern.DOTALL);
    private static final Pattern PUBLIC_CLASS = Pattern.compile("(?m)^(?:public )?(?:final )?class (\\w+)");
    private static final String IMPORTS = """
            import java.lang.foreign.*;
            import java.nio.*;
            import java.util.*;
            import org.graalvm.polyglot.*;
            """;

    @TempDir
    Path folder;

    @TestFactory
    List<DynamicTest> examples() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> manual = Files.list(ROOT.resolve("docs"))) {
            for (Path page : Stream.concat(manual, Stream.of(ROOT.resolve("README.md")))
                    .sorted()
                    .toList()) {
                // The integrations run their own pages.
                boolean runsHere =
                        page.toString().endsWith(".md") && !page.endsWith("spark.md") && !page.endsWith("cpython.md");
                String text = runsHere ? Files.readString(page) : "";
                for (MatchResult example : EXAMPLE.matcher(text).results().toList()) {
                    String place = page.getFileName() + ":"
                            + (text.substring(0, example.start()).lines().count() + 1);
                    tests.add(dynamicTest(place, () -> check(place, example)));
                }
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    private void check(String place, MatchResult example) throws Exception {
        String language = example.group(1);
        String printed;
        if (language.equals("java")) {
            printed = JavaProgram.run(javaFile(example.group(2)));
        } else {
            Transcript run = Transcript.of(example.group(2), Map.of(), "--device", "cpu", language, "-");
            assertThat(run.status()).as("%s%n%s", place, run.err()).isZero();
            printed = run.out() + run.err();
        }
        if (example.group(3) != null) {
            assertThat(printed).as(place).isEqualTo(example.group(3));
        }
    }

    /** A block is a whole file, or else imports and the body of a method. */
    private Path javaFile(String code) throws IOException {
        if (code.contains("void main(")) {
            String name = PUBLIC_CLASS
                    .matcher(code)
                    .results()
                    .map(match -> match.group(1))
                    .findFirst()
                    .orElse("Example");
            return Files.writeString(folder.resolve(name + ".java"), code);
        }
        Map<Boolean, String> parts = code.lines()
                .collect(Collectors.partitioningBy(line -> line.startsWith("import "), Collectors.joining("\n")));
        return javaFile(IMPORTS + parts.get(true) + "\nclass Example { void main() throws Exception {\n"
                + parts.get(false) + "\n}}");
    }
}
