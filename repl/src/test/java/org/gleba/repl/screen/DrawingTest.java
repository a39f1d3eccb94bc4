package org.gleba.repl.screen;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.gleba.stdlib.chart.Chart;
import org.gleba.stdlib.chart.Series;
import org.gleba.stdlib.display.ChartDisplay;
import org.gleba.stdlib.display.Display;
import org.gleba.stdlib.display.PictureDisplay;
import org.gleba.stdlib.picture.Picture;
import org.gleba.stdlib.picture.Png;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DrawingTest {
    private static Display picture(int height, int width, int channels, int... samples) {
        Picture picture = Picture.blank(height, width, channels, false);
        for (int at = 0; at < picture.bytes().length; at++) {
            picture.set(at, samples[at % samples.length]);
        }
        return new PictureDisplay(picture);
    }

    private static String bare(String drawing) {
        return drawing.replaceAll("\033\\[[\\d;]*m", "");
    }

    @ParameterizedTest
    @CsvSource({
        "xterm-256color, A, 1, BLOCKS",
        "xterm-kitty, A, 1, KITTY",
        "foot, A, 1, SIXEL",
        "xterm-256color, TERM_PROGRAM, WezTerm, SIXEL",
        "tmux-256color, KITTY_WINDOW_ID, 1, BLOCKS",
        "xterm-kitty, NO_COLOR, 1, PLAIN",
        "xterm-kitty, NO_COLOR, '', KITTY",
        "dumb, A, 1, PLAIN"
    })
    void theEnvironmentNamesTheProtocol(String term, String name, String value, Graphics expected) {
        assertThat(Graphics.of(Map.of("TERM", term, name, value), true)).isEqualTo(expected);
        assertThat(Graphics.of(Map.of("TERM", term, name, value), false)).isEqualTo(Graphics.PLAIN);
    }

    @Test
    void aTerminalsAnswerRefinesIt() {
        assertThat(Graphics.BLOCKS.refined("\033_Gi=31;OK\033\\\033[?62;c")).isEqualTo(Graphics.KITTY);
        assertThat(Graphics.BLOCKS.refined("\033[?62;4;22c")).isEqualTo(Graphics.SIXEL);
        assertThat(Graphics.BLOCKS.refined("\033[?64;42c")).isEqualTo(Graphics.BLOCKS);
    }

    @Test
    void halfBlocksHoldTwoRows() {
        Display flag = picture(3, 1, 3, 255, 0, 0, 0, 0, 255, 1, 2, 3);
        assertThat(Drawing.of(flag, Graphics.BLOCKS, 80, 24))
                .isEqualTo("\033[38;2;255;0;0m\033[48;2;0;0;255m▀\033[0m\n\033[0m\033[38;2;1;2;3m▀\033[0m\n");
        assertThat(Drawing.of(flag, Graphics.PLAIN, 80, 24)).isEqualTo("<picture 1 x 3, RGB>\n");
    }

    @Test
    void aLargePictureIsAveragedToFit() {
        String drawing = Drawing.of(picture(200, 400, 1, 0, 200), Graphics.BLOCKS, 40, 24);
        assertThat(bare(drawing)).isEqualTo(("▀".repeat(40) + "\n").repeat(10));
        assertThat(drawing).startsWith("\033[38;2;100;100;100m");
    }

    @Test
    void kittyGetsAPngInChunks() throws IOException {
        int[] noise = new Random(1).ints(128 * 128, 0, 256).toArray();
        String drawing = Drawing.of(picture(128, 128, 1, noise), Graphics.KITTY, 80, 24);
        List<String> chunks = Pattern.compile("m=[01];([^\033]*)")
                .matcher(drawing)
                .results()
                .map(chunk -> chunk.group(1))
                .toList();
        assertThat(drawing).startsWith("\033_Ga=T,f=100,q=2,m=1;").containsOnlyOnce("m=0;");
        assertThat(chunks).allMatch(chunk -> chunk.length() <= 4096);
        assertThat(Png.decode(Base64.getDecoder().decode(String.join("", chunks)))
                        .get(4 * 777))
                .isEqualTo(noise[777]);
    }

    @Test
    void sixelPaintsBandsOfSixRows() {
        assertThat(Drawing.of(picture(7, 130, 3, 255, 0, 0), Graphics.SIXEL, 80, 24))
                .startsWith("\033P0;1;0q\"1;1;130;7#0;2;0;0;0")
                .contains("#180;2;100;0;0")
                .endsWith("#180!130~$-#180!130@$\033\\\n");
    }

    @Test
    void aChartIsDrawnInBraille() {
        Series line = Series.of("up", new double[] {0, 10}, new double[] {-1, 1});
        assertThat(bare(Drawing.of(new ChartDisplay(new Chart("T", "x", "y", List.of(line))), Graphics.BLOCKS, 11, 10)))
                .isEqualTo("""
                      T
                y
                 1 ┤    ⡠⠊
                 0 ┤  ⡠⠎ \s
                -1 ┤⡠⠊   \s
                   └──────
                    0   10
                      x
                    ── up
                """);
    }
}
