package org.gleba.stdlib.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.graalvm.polyglot.Context;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadTest extends FileScripts {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1  | 0 | 80                        |                              | [[255], [0]]
            2  | 0 | 60                        |                              | [[85], [170]]
            4  | 0 | 1e                        |                              | [[17], [238]]
            8  | 0 | 0180                      | gAMA000186a0                 | [[1], [128]]
            16 | 0 | 80ffffff                  |                              | [[128], [255]]
            8  | 0 | 0180                      | tRNS0080                     | [[1, 255], [128, 0]]
            8  | 4 | 0102 0304                 |                              | [[1, 2], [3, 4]]
            16 | 4 | 01010202 03030404         |                              | [[1, 2], [3, 4]]
            8  | 2 | 010203 040506             |                              | [[1, 2, 3], [4, 5, 6]]
            8  | 2 | 010203 040506             | tRNS000100020003             | [[1, 2, 3, 0], [4, 5, 6, 255]]
            16 | 2 | 010102020303 040405050606 |                              | [[1, 2, 3], [4, 5, 6]]
            8  | 6 | 01020300 05060708         |                              | [[1, 2, 3, 0], [5, 6, 7, 8]]
            8  | 3 | 0100                      | PLTE010203040506             | [[4, 5, 6], [1, 2, 3]]
            1  | 3 | 80                        | PLTE010203040506;tRNS09      | [[4, 5, 6, 255], [1, 2, 3, 9]]
            """)
    void readsEveryKindOfPng(int depth, int colorType, String row, String extras, String pixels) throws IOException {
        String[] chunks = extras == null ? new String[0] : extras.split(";");
        write("a.PNG", Fixtures.png(2, 1, depth, colorType, "00" + row, chunks));
        assertThat(text("load(\"a.PNG\")[0].to_list()")).isEqualTo(pixels);
    }

    @Test
    void convertsToGrayAndToOtherDtypes() throws IOException {
        write("a.png", Fixtures.png(4, 1, 8, 2, "00 ff0000 00ff00 0000ff ffffff"));
        write("deep.png", Fixtures.png(1, 1, 16, 0, "00 0001"));
        assertThat(text("load(\"a.png\", gray: true).to_list()")).isEqualTo("[[76, 150, 29, 255]]");
        assertThat(text("load(\"a.png\", dtype: i64)[0, 0].to_list()")).isEqualTo("[255, 0, 0]");
        for (String dtype : List.of("f16", "bf16", "f32", "f64")) {
            assertThat(text("load(\"a.png\", dtype: " + dtype + ")[0, 1].to_list()"))
                    .isEqualTo("[0.0, 1.0, 0.0]");
        }
        assertThat(text("load(\"deep.png\", dtype: u16).item()")).isEqualTo("1");
        assertThat(text("load(\"deep.png\", dtype: f64).item() == 1 / 65535")).isEqualTo("true");
        assertThat(error("type", "load(\"a.png\", dtype: f32x4)")).contains("f32x4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | [[1, 2, 3], [4, 5, 6]]
            2 | [[3, 2, 1], [6, 5, 4]]
            3 | [[6, 5, 4], [3, 2, 1]]
            4 | [[4, 5, 6], [1, 2, 3]]
            5 | [[1, 4], [2, 5], [3, 6]]
            6 | [[4, 1], [5, 2], [6, 3]]
            7 | [[6, 3], [5, 2], [4, 1]]
            8 | [[3, 6], [2, 5], [1, 4]]
            9 | [[1, 2, 3], [4, 5, 6]]
            """)
    void turnsAPictureUpright(int orientation, String seen) throws IOException {
        write("a.png", Fixtures.png(3, 2, 8, 0, "00010203 00040506", "eXIf" + Fixtures.exif(orientation)));
        assertThat(text("load(\"a.png\", gray: true).to_list()")).isEqualTo(seen);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readsAPhotographTakenOnItsSide(boolean progressive) throws IOException {
        byte[] turned = Fixtures.withSegment(Fixtures.jpeg(progressive), 0xe1, "457869660000" + Fixtures.exif(6));
        write("a.JPeG", Fixtures.withSegment(turned, 0xe2, "4943435f50524f46494c4500 0101 deadbeef"));
        assertThat(text("load(\"a.JPeG\").shape")).isEqualTo("[32, 16, 3]");
        run("assert_close(load(\"a.JPeG\")[4, 8], [240, 128, 16], atol: 3)");
        run("assert_close(load(\"a.JPeG\")[28, 8], [32, 64, 192], atol: 3)");
    }

    @Test
    void turnsInksIntoColors() throws IOException {
        write("cmyk.jpg", Fixtures.inkJpeg(0, 255, 128, 0, 200));
        write("ycck.jpg", Fixtures.inkJpeg(2, 55, 128, 128, 128));
        run("assert_close(load(\"cmyk.jpg\")[0, 0], [200, 100, 0], atol: 2)");
        run("assert_close(load(\"ycck.jpg\")[0, 0], [100, 100, 100], atol: 2)");
    }

    @Test
    void refusesEveryTruncation() throws IOException {
        for (byte[] whole : List.of(Fixtures.png(1, 1, 8, 0, "0001"), Fixtures.jpeg(true))) {
            for (int length = 0; length < whole.length; length += 3) {
                write("cut.png", Arrays.copyOf(whole, length));
                assertThat(error("io", "load(\"cut.png\")")).contains("cut.png");
            }
        }
    }

    @Test
    void mangledFilesLoadOrGiveAnError() throws IOException {
        Random random = new Random(1);
        byte[] whole = Fixtures.withSegment(Fixtures.jpeg(false), 0xe1, "457869660000" + Fixtures.exif(6));
        run("fn outcome() { try { load(\"a.jpg\"); return \"loaded\" } catch e { return e.kind } }");
        for (int round = 0; round < 300; round++) {
            byte[] mangled = whole.clone();
            mangled[random.nextInt(mangled.length)] = (byte) random.nextInt();
            write("a.jpg", mangled);
            assertThat(text("outcome()")).isIn("loaded", "io", "memory");
        }
    }

    @Test
    void refusesMissingRowsAndBadChecksums() throws IOException {
        write("short.png", Fixtures.png(1, 9, 8, 0, "0001"));
        byte[] flipped = Fixtures.png(1, 1, 8, 0, "0001");
        flipped[flipped.length - 17] ^= 1;
        write("flipped.png", flipped);
        write("short.jpg", jpegClaiming(2000));
        for (String name : List.of("short.png", "flipped.png", "short.jpg")) {
            assertThat(error("io", "load(\"" + name + "\")")).contains("damaged");
        }
    }

    @Test
    void refusesAnAbsurdSize() throws IOException {
        write("a.png", Fixtures.png(1_000_000, 1_000_000, 8, 6, "00"));
        write("a.jpg", jpegClaiming(65_000));
        assertThat(error("memory", "load(\"a.png\")")).contains("too large");
        assertThat(error("memory", "load(\"a.jpg\")")).contains("too large");
    }

    private static byte[] jpegClaiming(int side) throws IOException {
        byte[] file = Fixtures.jpeg(false);
        int frame = new String(file, StandardCharsets.ISO_8859_1).indexOf("\u00ff\u00c0");
        ByteBuffer.wrap(file).putShort(frame + 5, (short) side).putShort(frame + 7, (short) side);
        return file;
    }

    @Test
    void namesWhatIsWrongWithThePath() throws IOException {
        write("a.xyz", new byte[1]);
        assertThat(error("io", "load(\"nothing.png\")")).contains("nothing.png", "no such file");
        assertThat(error("io", "load(\".\")")).contains("folder");
        assertThat(error("value", "load(\"a.xyz\")")).contains(".png");
    }

    @Test
    void needsPermission() {
        try (Context sealed = Context.create("gleba")) {
            for (String call : List.of("load(\"a.png\")", "save(\"a.png\", zeros([1, 1]))")) {
                assertThat(sealed.eval("gleba", "assert_error(\"permission\", fn() => " + call + ").message")
                                .asString())
                        .contains("a.png");
            }
        }
    }
}
