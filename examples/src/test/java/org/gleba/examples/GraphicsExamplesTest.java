package org.gleba.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The examples that draw with OpenGL. */
class GraphicsExamplesTest {
    @TempDir
    Path folder;

    /** PoCL is left out, as it takes seconds to build the ray tracer. */
    static List<String> devices() {
        return ExamplesTest.everyDevice().stream()
                .filter(id -> !id.startsWith("opencl"))
                .toList();
    }

    private static void requireOpenGl() {
        assumeTrue(devices().contains("gl:0"), "there is no OpenGL device");
    }

    @ParameterizedTest
    @MethodSource("devices")
    void particlesFillTheLorenzAttractor(String device) throws IOException {
        requireOpenGl();
        Path output = folder.resolve("particles.png");
        assertThat(ExamplesTest.run(device, "particles.gleba", output.toString(), "4000", "200")
                        .getFirst())
                .startsWith("4000 particles on " + device);

        BufferedImage picture = ImageIO.read(output.toFile());
        int background = picture.getRGB(0, 0);
        int lit = 0;
        double heights = 0;
        for (int y = 0; y < 500; y++) {
            for (int x = 0; x < 800; x++) {
                if (picture.getRGB(x, y) != background) {
                    lit++;
                    heights += 50 - y / 10.0;
                }
            }
        }
        assertThat(lit).isBetween(3500, 4000);
        // The attractor's mean z.
        assertThat(heights / lit).isCloseTo(23.5, within(2.0));
    }

    @ParameterizedTest
    @MethodSource("devices")
    void theRayTracerLightsAKnotAndCastsItsShadow(String device) throws IOException {
        requireOpenGl();
        Path output = folder.resolve("knot.png");
        assertThat(ExamplesTest.run(device, "raytracer.gleba", "raytracer/knot.obj", output.toString(), "64", "4"))
                .containsExactly("2160 triangles in 1247 boxes, on " + device);

        BufferedImage picture = ImageIO.read(output.toFile());
        Color arch = new Color(picture.getRGB(31, 5));
        assertThat(arch.getRed()).isGreaterThan(arch.getBlue() + 50);
        Color shadow = new Color(picture.getRGB(47, 30));
        Color sunlit = new Color(picture.getRGB(10, 30));
        assertThat(shadow.getRed()).isLessThan(sunlit.getRed() - 40);
    }

    private Transcript withMesh(String text, String script) throws IOException {
        Path mesh = Files.writeString(folder.resolve("mesh.obj"), text);
        String imports = "import \"raytracer/obj.gleba\" as obj; import \"raytracer/bvh.gleba\" as bvh\n";
        return Transcript.of("--device", "cpu", "-e", imports + script, mesh.toString());
    }

    @Test
    void meshesAreReadAsProgramsSaveThem() throws IOException {
        String mesh = """
                \uFEFFv 3 0 0 # An L, whose first corner cannot see all the others.
                mtllib my things.mtl

                v\t3 1 0 1
                v  1 1 0 0.5 0.5 0.5
                v 1 3e0 0
                v 0 3 0
                v 0 0 0
                vt 0 0
                vn 0 0 1
                s off
                f 1 2/1 3//1 \\
                  4/1/1 -2/-1/-1 -1
                l 1 2
                v 0 0 2
                f -1 -2 1""";
        Transcript run = withMesh(mesh.replace("\n", "\r\n"), """
                let triangles = obj.read(args[0])
                let areas = triangles.map(fn(t) => length(cross(t[1].at - t[0].at, t[2].at - t[0].at)) / 2)
                print(len(areas), sum(areas[:4]), areas[4], triangles.filter(fn(t) => t[0].normal != nil) != [])""");
        assertThat(run.out()).as(run.err()).isEqualToIgnoringNewLines("5 5.0 3.0 true");
    }

    @ParameterizedTest
    @CsvSource({
        "v 0 0 0;f 1 1 2, line 2: there is no vertex 2",
        "v 0 0 0;f 1 1 0, line 2: there is no vertex 0",
        "v 0 0 0;f 1 1, line 2: a face needs three corners",
        "v 0 nan 0, line 1: three finite numbers",
        "v 0 0 0, has no faces"
    })
    void aBadMeshIsNamedWithItsLine(String mesh, String complaint) throws IOException {
        assertThat(withMesh(mesh.replace(';', '\n'), "obj.read(args[0])").err()).contains(complaint);
    }

    @Test
    void theHierarchyFindsWhatASearchOfEveryTriangleDoes() throws IOException {
        Transcript run = withMesh("", """
                let up = f32x3(0, 1, 0)
                let soup = random([150, 4, 3], seed: 1).to_list().map(fn(rows) {
                  let [at, a, b, c] = rows.map(fn(r) => f32x3(r[0], r[1], r[2]))
                  return bvh.Triangle(at * 3 + a, at * 3 + b, at * 3 + c, up, up, up)
                })
                kernel compare(nodes, triangles, all, rays, found) {
                  let i = global_id.x
                  let direction = normalize(f32x3(rays[i, 0], rays[i, 1], rays[i, 2]))
                  var best = bvh.Hit(bvh.far, f32x3(0))
                  for t in all { best = bvh.nearer(best, t, f32x3(2), direction) }
                  found[0, i] = best.distance
                  found[1, i] = bvh.trace(nodes, triangles, f32x3(2), direction).distance
                }
                let [nodes, triangles] = bvh.build(soup)
                let found = zeros([2, 500])
                compare(nodes, triangles, buffer(soup), normal([500, 3], seed: 2), found, threads: 500)
                assert_close(found[1], found[0])
                print((found[0] < bvh.far).sum())""");
        assertThat(run.err()).isEmpty();
        assertThat(Integer.parseInt(run.out().strip())).isBetween(50, 450);
    }
}
