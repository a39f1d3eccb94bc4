package org.gleba.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the page's Java and the example in the shared session, and compiles the benchmark. */
class ManualTest {
    private static final Path ROOT = Path.of(System.getProperty("gleba.root"));
    private static final Pattern BLOCK =
            Pattern.compile("^```java\n(.*?)^```\\s*^```text\n(.*?)^```$", Pattern.MULTILINE | Pattern.DOTALL);

    @TempDir
    Path folder;

    @Test
    void thePagePrintsWhatItSays() throws Exception {
        String page = Files.readString(ROOT.resolve("docs/spark.md"));
        List<MatchResult> blocks = BLOCK.matcher(page).results().toList();
        assertThat(blocks).isNotEmpty().hasSize(page.split("```java").length - 1);
        Path source = Files.writeString(folder.resolve("Page.java"), """
                import org.apache.spark.sql.*;
                import org.gleba.spark.GlebaFunction;
                public class Page {
                    public static void main(String[] arguments) {
                        SparkSession spark = SparkSession.builder().getOrCreate();
                        %s
                    }
                }
                """.formatted(joined(blocks, 1)));
        compile(source);
        assertThat(run("Page")).isEqualToIgnoringWhitespace(joined(blocks, 2));
    }

    @Test
    void theExampleFindsWhatBisectionDoes() throws Exception {
        compile(ROOT.resolve("examples/spark/Orbits.java"), ROOT.resolve("benchmarks/spark/SparkRows.java"));
        double[] near = IntStream.range(0, 200_000)
                .mapToDouble(id -> distance(2 + id % 1009 / 700.0, id % 601 / 1000.0))
                .filter(distance -> distance < 1.3)
                .sorted()
                .toArray();
        assertThat(run("Orbits", ROOT.resolve("examples/spark/orbits.gleba").toString())
                        .strip())
                .isEqualTo(
                        near.length + " asteroids are near, the nearest at " + Math.round(near[0] * 1e4) / 1e4 + " AU");
    }

    private static double distance(double axis, double eccentricity) {
        double mean = 2 * Math.PI * 100 / Math.pow(axis, 1.5);
        double e = mean;
        for (double step = 0.5; step > 1e-12; step /= 2) {
            e += e - eccentricity * Math.sin(e) < mean ? step : -step;
        }
        return axis * (1 - eccentricity * Math.cos(e));
    }

    private static String joined(List<MatchResult> blocks, int group) {
        return blocks.stream().map(block -> block.group(group)).collect(Collectors.joining());
    }

    private void compile(Path... sources) {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-cp", System.getProperty("java.class.path"), "-d", folder.toString()));
        Stream.of(sources).forEach(source -> arguments.add(source.toString()));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
    }

    private String run(String name, String... arguments) throws Exception {
        SparkSession.setActiveSession(LocalSpark.SPARK);
        PrintStream console = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            loader.loadClass(name).getMethod("main", String[].class).invoke(null, (Object) arguments);
        } finally {
            System.setOut(console);
        }
        return printed.toString(StandardCharsets.UTF_8);
    }
}
