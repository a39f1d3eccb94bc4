package org.gleba.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.awt.image.Raster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.gleba.repl.cli.Transcript;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example that is written three times. */
class PipelineTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("gleba.root"), "examples");
    private static final int WIDTH = 48;
    private static final int HEIGHT = 32;
    private static final int LINE = 20;
    private static final int GRAY = 51;

    @TempDir
    Path folder;

    @Test
    void allThreeFindTheSameEdges() throws Exception {
        String picture = pictureOfALine();
        File java = folder.resolve("java.png").toFile();
        String printed =
                JavaProgram.run(EXAMPLES.resolve("java-app/src/main/java/Pipeline.java"), picture, java.toString());

        assertThat(printed).isEqualTo("48 x 32, the busiest row is 19\n");
        Raster edges = ImageIO.read(java).getRaster();
        for (int y = 0; y < HEIGHT; y++) {
            assertThat(edges.getSample(WIDTH / 2, y, 0)).isEqualTo(Math.abs(y - LINE) == 1 ? 2 * GRAY : 0);
        }
        for (String[] host : new String[][] {{"python", "hosts/pipeline.py"}, {"js", "hosts/pipeline.js"}}) {
            File output = folder.resolve(host[0] + ".png").toFile();
            assertThat(Transcript.of(host[0], EXAMPLES.resolve(host[1]).toString(), picture, output.toString()))
                    .isEqualTo(new Transcript(0, printed, ""));
            assertThat(output).hasSameBinaryContentAs(java);
        }
    }

    private String pictureOfALine() throws IOException {
        BufferedImage picture = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_BYTE_GRAY);
        for (int x = 0; x < WIDTH; x++) {
            picture.getRaster().setSample(x, LINE, 0, GRAY);
        }
        File file = folder.resolve("line.png").toFile();
        ImageIO.write(picture, "png", file);
        return file.toString();
    }
}
