package org.gleba.stdlib.display;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.gleba.stdlib.chart.Series;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;
import org.xml.sax.InputSource;

class DisplayTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @AutoClose
    private final Context context =
            Context.newBuilder("gleba").option("gleba.Device", "cpu").out(out).build();

    private Display shown(String code) {
        List<Display> displays = new ArrayList<>();
        Displays.attach(context, displays::add);
        context.eval("gleba", code);
        assertThat(displays).hasSize(1);
        return displays.getFirst();
    }

    private Display result(String code) {
        return Displays.of(context, context.eval("gleba", code));
    }

    private Element svg(String code) throws Exception {
        InputSource text = new InputSource(new StringReader(shown(code).bundle().get("image/svg+xml")));
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(text)
                .getDocumentElement();
    }

    @Test
    void aProfileIsATable() {
        context.eval("gleba", "let b = ones(4); let p = profile(fn() => b < b)");
        for (Display display : List.of(result("p"), shown("show(p)"), shown("show(p, kind: \"table\")"))) {
            assertThat(display.text()).isEqualTo(context.eval("gleba", "str(p)").asString());
            assertThat(display.bundle().get("text/html"))
                    .contains("<caption>1 operation on cpu:0", "b &lt; b</td>", "right\">bandwidth</th>");
        }
    }

    @Test
    void withoutAScreenTextIsPrinted() {
        context.eval("gleba", "show(\"a\"); show(zeros([2, 3, 3], u8)); plot([1, 5, 2], title: \"T\")");
        assertThat(out.toString(StandardCharsets.UTF_8))
                .isEqualTo("a\n<picture 3 x 2, RGB>\n<plot \"T\": 3 points from 1 to 5>\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            buffer([[[0, 0, 0], [255, 128, 0]]], u8)                | ffff8000
            buffer([[[0, 0, 0, 0], [2, 0.5, -1, 0.5]]], f32)        | 80ff8000
            buffer([[0, 255]], u8)                                  | ffffffff
            full([1, 2], f32x3(1, 0.5, 0), f32x3)                   | ffff8000
            texture(buffer([[0, 1]], f32))                          | ffffffff
            texture(buffer([[[0, 0, 0, 0], [255, 128, 0, 255]]], u8)) | ffff8000
            buffer([[0], [1]], f32).T, kind: "picture"              | ffffffff
            """)
    void picturesKeepTheirPixels(String arguments, String argb) throws IOException {
        byte[] png = Base64.getDecoder()
                .decode(shown("show(" + arguments + ")").bundle().get("image/png"));
        BufferedImage picture = ImageIO.read(new ByteArrayInputStream(png));
        assertThat(List.of(picture.getWidth(), picture.getHeight())).containsExactly(2, 1);
        assertThat(Integer.toHexString(picture.getRGB(1, 0))).isEqualTo(argb);
    }

    @Test
    void tablesAreAligned() {
        assertThat(shown("show([{name: \"ab\", n: 1}, {n: 20.5, note: \"x\\ny\"}])")
                        .text())
                .isEqualTo("name     n  note\nab       1\n      20.5  \"x\\ny\"");
        assertThat(shown("show({k: 0..2, v: buffer([0.1, 2])})").text()).isEqualTo("k    v\n0  0.1\n1  2.0");
        assertThat(shown("show(buffer([[1, 2]], i32))").text())
                .isEqualTo("<buffer i32[1, 2] on cpu:0>\n   0  1\n0  1  2");
    }

    @Test
    void aLongTableShowsItsEnds() {
        assertThat(shown("show({i: 0..1000000000})").text().lines().map(String::strip))
                .hasSize(23)
                .startsWith("1000000000 rows, 1 column", "i", "0")
                .contains("...")
                .endsWith("999999999");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[]",
                "{}",
                "[{}]",
                "[[]]",
                "[[1], [2, 3]]",
                "[{a: 1}, 2]",
                "{a: [1], b: 2}",
                "nil",
                "zeros([0, 3])",
                "zeros([2, 2, 5])"
            })
    void otherValuesAreText(String value) {
        assertThat(shown("show(" + value + ")").bundle()).containsOnlyKeys("text/plain");
    }

    @Test
    void resultsSayWhatTheyAre() {
        assertThat(result("buffer([1, 2], i32)").text()).isEqualTo("<buffer i32[2] on cpu:0>\n[1 2]");
        assertThat(result("let b = zeros(2); b.close(); b").text()).isEqualTo("<closed buffer f32[2] on cpu:0>");
        assertThat(result("\"a\"").text()).isEqualTo("\"a\"");
        assertThat(result("devices()").text()).startsWith("id ").contains("cpu:0", "GiB");
        assertThat(result("[{a: 1}]").bundle().get("text/html")).contains(">a</th>", ">1</td>");
    }

    @Test
    void textStaysText() throws Exception {
        assertThat(shown("show([{\"<b>\": \"<i>&\"}])").bundle().get("text/html"))
                .contains("&lt;b&gt;", "&lt;i&gt;&amp;")
                .doesNotContain("<b>", "<i>");
        Element chart =
                svg("plot([1], title: \"<b>&\" + chr(0), xlabel: \"</text>\", ylabel: \"'\", labels: \"<i/>\")");
        assertThat(chart.getTextContent()).contains("<b>&", "</text>", "'", "<i/>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[]",
                "[nan, inf]",
                "[0]",
                "[7, 7]",
                "[1, nan, nil, 2]",
                "[-1e300, 1e300, 1.7e308]",
                "[1e-320, 2e-320]",
                "[1e-200, 3e-200]",
                "[1e15, 1e15 + 1]",
                "[1, 1 + 1e-12]",
                "[10 ** 30, true]",
                "0..3, ones([3, 2], u8)",
                "[[1], [2, 3], []]",
                "[3, 1, 2], {a: 0..3, b: zeros(3, f16)}, labels: [\"same\", \"same\"]"
            })
    void anyNumbersMakeAChart(String arguments) throws Exception {
        assertThat(svg("plot(" + arguments + ")").getElementsByTagName("text").getLength())
                .isBetween(4, 40);
        assertThat(shown("plot(" + arguments + ")").bundle().get("image/svg+xml"))
                .doesNotContain("NaN", "Infinity");
    }

    @Test
    void aMillionPointsKeepTheirSpikes() {
        Display display = shown("let y = zeros(1000000); y[123457] = 9; y[777] = -2; y[5] = nan; plot(y)");
        assertThat(display.text()).isEqualTo("<plot: 1000000 points from -2 to 9>");
        assertThat(display.bundle().get("image/svg+xml").length()).isLessThan(100_000);
    }

    @Test
    void aGapBreaksTheLine() {
        ChartDisplay display = (ChartDisplay) shown("plot([1, 2, nan, 3])");
        assertThat(display.chart().series().getFirst().points())
                .map(Series.Point::joined)
                .containsExactly(false, true, false);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            value | plot([1, 2], [1])            | x has 2 numbers, but y has 1
            type  | plot(["a"])                  | cannot plot "a", which is not a number
            type  | plot(3)                      | cannot plot 3
            value | plot([1], labels: [1, 2])    | the plot has 1 line, but 2 labels
            value | plot(zeros([2, 33]))         | a plot has at most 32 lines, not 33
            value | plot(0..10 ** 12)            | a line has at most 67108864 points, not 1000000000000
            type  | show([1], kind: "picture")   | [1] cannot be shown as a picture
            type  | show(1, kind: "table")       | 1 cannot be shown as a table
            value | show(1, kind: "film")        | there is no kind "film"
            """)
    void mistakesAreExplained(String kind, String call, String message) {
        assertThat(context.eval("gleba", "assert_error(\"" + kind + "\", fn() => " + call + ").message")
                        .asString())
                .startsWith(message);
    }
}
