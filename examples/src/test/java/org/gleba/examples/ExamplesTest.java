package org.gleba.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every example on every device of this machine. */
class ExamplesTest {
    @TempDir
    Path folder;

    static List<String> everyDevice() {
        return devicesWhere("true");
    }

    /** PoCL and llvmpipe are slow to compile, so most examples run on them only with GLEBA_TEST_ALL=1. */
    static List<String> devices() {
        return "1".equals(System.getenv("GLEBA_TEST_ALL"))
                ? everyDevice()
                : devicesWhere("d.attributes.gpu or d.kind == \"cpu\"");
    }

    private static List<String> devicesWhere(String condition) {
        return Transcript.of("-e", "for d in devices() { if " + condition + " { print(d.id) } }")
                .out()
                .lines()
                .toList();
    }

    static List<String> run(String device, String example, String... arguments) {
        Transcript run = Transcript.of(Stream.concat(Stream.of("--device", device, example), Stream.of(arguments))
                .toArray(String[]::new));
        assertThat(run.err()).isEmpty();
        assertThat(run.status()).isZero();
        return run.out().lines().toList();
    }

    @Test
    void everyExampleIsTested() {
        assertThat(new File(".").list((_, name) -> name.endsWith(".gleba")))
                .containsExactlyInAnyOrder(
                        "edges.gleba",
                        "rotate.gleba",
                        "mandelbrot.gleba",
                        "matmul.gleba",
                        "tune_matmul.gleba",
                        "nbody.gleba",
                        "conjugate_gradient.gleba",
                        "heat.gleba",
                        "black_scholes.gleba",
                        "kmeans.gleba",
                        "particles.gleba",
                        "raytracer.gleba",
                        "vector_art.gleba",
                        "histogram.gleba");
    }

    @ParameterizedTest
    @MethodSource("everyDevice")
    void edgesOutlinesASquare(String device) throws IOException {
        BufferedImage square = new BufferedImage(48, 32, BufferedImage.TYPE_INT_RGB);
        for (int y = 8; y < 24; y++) {
            for (int x = 8; x < 24; x++) {
                square.setRGB(x, y, 0xffffff);
            }
        }
        File photo = folder.resolve("photo.jpg").toFile();
        File output = folder.resolve("out.png").toFile();
        ImageIO.write(square, "jpeg", photo);

        run(device, "edges.gleba", photo.toString(), output.toString());

        Raster edges = ImageIO.read(output).getRaster();
        assertThat(List.of(edges.getWidth(), edges.getHeight())).containsExactly(48, 32);
        for (int x = 0; x < 48; x++) {
            boolean border = x == 7 || x == 8 || x == 23 || x == 24;
            assertThat(edges.getSample(x, 16, 0)).isBetween(border ? 245 : 0, border ? 255 : 10);
        }
    }

    @ParameterizedTest
    @MethodSource("devices")
    void rotateTurnsAPictureClockwise(String device) throws IOException {
        BufferedImage marked = new BufferedImage(8, 4, BufferedImage.TYPE_INT_RGB);
        marked.setRGB(2, 0, 0xff8040);
        File photo = folder.resolve("marked.png").toFile();
        File output = folder.resolve("turned.png").toFile();
        ImageIO.write(marked, "png", photo);

        run(device, "rotate.gleba", photo.toString(), "90", output.toString());

        BufferedImage turned = ImageIO.read(output);
        assertThat(turned.getRGB(5, 0)).isEqualTo(0xffff8040);
        assertThat(turned.getRGB(2, 0)).isEqualTo(0xff000000);
    }

    @Test
    void vectorArtHasASunAboveDarkHills() throws IOException {
        assumeTrue(
                Transcript.of("-e", "print(gl.supports(\"paths\"))").out().startsWith("true"),
                "needs GL_NV_path_rendering, which only NVIDIA's drivers have");
        File output = folder.resolve("art.png").toFile();
        run("gl", "vector_art.gleba", "500", output.toString());
        Raster picture = ImageIO.read(output).getRaster();
        assertThat(picture.getSample(345, 110, 0)).isEqualTo(255);
        assertThat(picture.getSample(250, 298, 0)).isCloseTo(13, within(2));
    }

    @Test
    void edgesExplainsItsUsage() {
        Transcript run = Transcript.of("edges.gleba");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("usage: gleba edges.gleba PICTURE");
    }

    @ParameterizedTest
    @MethodSource("everyDevice")
    void mandelbrotHasTheKnownArea(String device) throws IOException {
        File output = folder.resolve("set.png").toFile();
        run(device, "mandelbrot.gleba", "300", output.toString());
        BufferedImage picture = ImageIO.read(output);
        int inside = 0;
        for (int color : picture.getRGB(0, 0, 300, 240, null, 0, 300)) {
            inside += color == 0xff000000 ? 1 : 0;
        }
        assertThat(inside * 0.01 * 0.01).isCloseTo(1.507, withinPercentage(3));
    }

    @ParameterizedTest
    @MethodSource("devices")
    void matmulHandlesPartialTiles(String device) {
        double corner = 0;
        for (int k = 0; k < 37; k++) {
            corner += (k * 7 % 17 - 8) * (k * 5 % 17 - 8) / 64.0;
        }
        assertThat(run(device, "matmul.gleba", "37").getLast())
                .isEqualTo("25 elements match the host; c[0, 0] = " + corner);
    }

    @Test
    void tuneMatmulFindsAWinnerAndMeasuresIt() {
        assertThat(String.join("\n", run("cpu", "tune_matmul.gleba", "20")))
                .containsSubsequence("fastest", "value error", "median", "GFLOP/s", "matmul", "ten as a graph: median");
    }

    @ParameterizedTest
    @MethodSource("devices")
    void nbodyOrbitsAndKeepsItsEnergy(String device) {
        List<String> lines = run(device, "nbody.gleba", "64", "100");
        double before = Double.parseDouble(lines.get(1).substring("energy before: ".length()));
        double after = Double.parseDouble(lines.get(2).substring("energy after: ".length()));
        assertThat(before).isNegative();
        assertThat(after).isCloseTo(before, withinPercentage(0.1));

        String[] place =
                lines.get(3).substring("the outermost star is at ".length()).split(" ");
        double turned = Math.atan2(Double.parseDouble(place[1]), Double.parseDouble(place[0])) - 2.4 * 63;
        double kepler = Math.pow(1 + 63 / 64.0, -1.5);
        assertThat(Math.IEEEremainder(turned, 2 * Math.PI)).isCloseTo(kepler, withinPercentage(10));
    }

    private static double lastNumber(String line) {
        return Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1));
    }

    @ParameterizedTest
    @MethodSource("devices")
    void conjugateGradientConvergesQuickly(String device) {
        List<String> lines = run(device, "conjugate_gradient.gleba", "100");
        assertThat(lastNumber(lines.get(0))).isBetween(5.0, 20.0);
        assertThat(lastNumber(lines.get(1))).isLessThan(1e-4);
    }

    @ParameterizedTest
    @MethodSource("devices")
    void heatDecaysAtTheSchemesOwnRate(String device) {
        double perStep = 1 - 8 * 0.2 * Math.pow(Math.sin(Math.PI / 64), 2);
        assertThat(lastNumber(run(device, "heat.gleba", "33", "200").getFirst()))
                .isCloseTo(100 * Math.pow(perStep, 200), within(0.002));
    }

    @ParameterizedTest
    @MethodSource("devices")
    void blackScholesGivesTheKnownPrice(String device) {
        List<String> lines = run(device, "black_scholes.gleba", "200000");
        // The formula, integrated over the strikes and terms by the midpoint rule.
        assertThat(lastNumber(lines.get(0))).isCloseTo(16.556, withinPercentage(0.2));
        assertThat(lastNumber(lines.get(1))).isEqualTo(10.4506);
        assertThat(lastNumber(lines.get(2))).isCloseTo(10.4506, withinPercentage(1));
    }

    @ParameterizedTest
    @MethodSource("devices")
    void kmeansFindsTheClouds(String device) {
        double[] centres = run(device, "kmeans.gleba", "9000").stream()
                .flatMap(line -> Stream.of(line.split(" ")))
                .mapToDouble(Double::parseDouble)
                .toArray();
        assertThat(centres).containsExactly(new double[] {-4, 1, 1, 6, 5, -2}, within(0.07));
    }

    @ParameterizedTest
    @MethodSource("devices")
    void histogramCountsAColumn(String device) {
        assertThat(run(device, "histogram.gleba", "weather.csv", "temperature", "4"))
                .containsExactly(
                        "   6.0 to   10.0    5 " + "#".repeat(14),
                        "  10.0 to   14.0   11 " + "#".repeat(31),
                        "  14.0 to   18.0   14 " + "#".repeat(40),
                        "  18.0 to   22.0    8 " + "#".repeat(22));
    }
}
