package org.gleba.stdlib.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SaveTest extends FileScripts {
    private int[] samples(String name) throws IOException {
        var raster = ImageIO.read(folder.resolve(name).toFile()).getRaster();
        return raster.getPixels(0, 0, raster.getWidth(), raster.getHeight(), (int[]) null);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void pngKeepsEverySampleOfAView(int channels) {
        for (String dtype : new String[] {"u8", "u16"}) {
            run("let view = arange(240, dtype: " + dtype + ").reshape([6, 10, 4])[::-1, ::2, :" + channels + "]");
            run("save(\"a.png\", view)");
            assertThat(text("load(\"a.png\", dtype: " + dtype + ").to_list()")).isEqualTo(text("view.to_list()"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"f16", "bf16", "f32", "f64"})
    void floatsAreClampedAndRounded(String dtype) throws IOException {
        run("save(\"a.png\", buffer([[-1, 0.25, 0.5, 1, 7, nan, inf, -inf]], dtype: " + dtype + "))");
        assertThat(samples("a.png")).containsExactly(0, 64, 128, 255, 255, 0, 255, 0);
    }

    @Test
    void aMaskIsBlackAndWhite() throws IOException {
        run("save(\"a.png\", buffer([[true, false]]))");
        assertThat(samples("a.png")).containsExactly(255, 0);
    }

    @Test
    void jpegPutsAlphaOnWhite() {
        run("""
                fn again(pixel) {
                  save("a.jpg", buffer([[pixel]], dtype: u8))
                  return load("a.jpg")[0, 0]
                }
                assert_close(again([100]), [100], atol: 1)
                assert_close(again([0, 51]), [204], atol: 1)
                assert_close(again([200, 100, 50]), [200, 100, 50], atol: 2)
                assert_close(again([255, 0, 0, 128]), [255, 127, 127], atol: 2)
                """);
        assertThat(text("load(\"a.jpg\").shape")).isEqualTo("[1, 1, 3]");
    }

    @Test
    void aFailedSaveLeavesTheOldFile() throws IOException {
        write("a.jpg", new byte[] {7});
        assertThat(error("value", "save(\"a.jpg\", zeros(3))")).contains("[3]");
        assertThat(error("value", "save(\"a.jpg\", zeros([2, 2, 5]))")).contains("1 to 4");
        assertThat(error("value", "save(\"a.jpg\", zeros([0, 2]))")).contains("empty");
        assertThat(error("value", "save(\"a.jpg\", zeros([1, 70000]))")).contains("65500");
        assertThat(error("type", "save(\"a.jpg\", zeros([1, 1], dtype: i32))")).contains("astype");
        assertThat(error("type", "save(\"a.jpg\", [[1]])")).contains("a buffer");
        assertThat(error("io", "save(\"no/a.jpg\", zeros([1, 1]))")).contains("no/a.jpg");
        run("kernel overrun(b: f32[,]) { b[5, 5] = 1 }\nlet b = zeros([1, 1])");
        assertThat(error("index", "[overrun(b, threads: 1), save(\"a.jpg\", b)]"))
                .contains("5");
        assertThat(folder.toFile().list()).containsExactly("a.jpg");
        assertThat(folder.resolve("a.jpg")).hasBinaryContent(new byte[] {7});
    }

    @Test
    void replacingKeepsLinksAndPermissions() throws IOException {
        Path real = Files.createFile(folder.resolve("real.png"));
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-------"));
        Path link = Files.createSymbolicLink(folder.resolve("link.png"), real);
        run("save(\"link.png\", ones([1, 1]))");
        assertThat(link).isSymbolicLink();
        assertThat(samples("real.png")).containsExactly(255);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-------");
    }
}
