package org.gleba.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.gleba.embed.Gleba;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the stand-alone application against Gleba's artifacts, in a repository of its own, and runs it. */
class JavaAppTest {
    private static final Path ROOT = Path.of(System.getProperty("gleba.root"));
    private static final String VERSION = System.getProperty("gleba.version");
    private static final Map<String, String> ARTIFACTS = Map.of(
            "interop", "gleba-interop", "language", "gleba-language", "stdlib", "gleba-stdlib", "embed", "gleba");

    @TempDir
    Path folder;

    @Test
    void oneDependencyIsEnoughOnEitherPath() throws Exception {
        String origin =
                Gleba.class.getProtectionDomain().getCodeSource().getLocation().getPath();
        assumeTrue(origin.endsWith(".jar"), "the jars are not built before Maven's package phase");
        build();
        BufferedImage picture = new BufferedImage(8, 6, BufferedImage.TYPE_INT_RGB);
        for (int x = 0; x < picture.getWidth(); x++) {
            picture.setRGB(x, 5, 0xffffff);
        }
        ImageIO.write(picture, "png", folder.resolve("in.png").toFile());
        String expected = "8 x 6, the busiest row is 4";

        assertThat(pipeline("ALL-UNNAMED", "-cp", "target/pipeline.jar" + File.pathSeparator + "target/dependency/*"))
                .containsExactly(expected);
        assertThat(pipeline(
                        "org.gleba.interop,org.graalvm.truffle",
                        "-p",
                        "target/dependency",
                        "--add-modules",
                        "org.gleba.embed",
                        "-cp",
                        "target/pipeline.jar"))
                .containsExactly(expected);
    }

    private void build() throws Exception {
        install(ROOT.resolve("pom.xml"), "gleba-parent", ".pom");
        for (Map.Entry<String, String> module : ARTIFACTS.entrySet()) {
            Path home = ROOT.resolve(module.getKey());
            install(home.resolve("pom.xml"), module.getValue(), ".pom");
            install(home.resolve("target/" + module.getValue() + "-" + VERSION + ".jar"), module.getValue(), ".jar");
        }
        for (String file : List.of("pom.xml", "src/main/java/Pipeline.java")) {
            copy(ROOT.resolve("examples/java-app").resolve(file), folder.resolve(file));
        }
        run(List.of(
                Path.of(System.getProperty("gleba.maven"), "bin", "mvn").toString(),
                "--batch-mode",
                "--offline",
                "--quiet",
                "-Dmaven.repo.local=" + folder.resolve("repository"),
                "-Dmaven.repo.local.tail=" + System.getProperty("gleba.repository"),
                "package"));
    }

    private void install(Path file, String artifact, String extension) throws IOException {
        copy(file, folder.resolve("repository/org/gleba", artifact, VERSION, artifact + "-" + VERSION + extension));
    }

    private static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        Files.copy(from, to);
    }

    private List<String> pipeline(String nativeModules, String... paths) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=" + nativeModules,
                "--sun-misc-unsafe-memory-access=allow"));
        command.addAll(List.of(paths));
        command.addAll(List.of("Pipeline", "in.png", "out.png"));
        return run(command);
    }

    /** Gives the lines of both streams, so that a warning shows. */
    private List<String> run(List<String> command) throws Exception {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME", System.getProperty("java.home"),
                        "MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                        "GLEBA_DEVICE", "cpu"));
        Process process = builder.start();
        List<String> lines = process.inputReader().lines().toList();
        assertThat(process.waitFor()).as(String.join("\n", lines)).isZero();
        return lines;
    }
}
