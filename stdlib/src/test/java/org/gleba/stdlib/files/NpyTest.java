package org.gleba.stdlib.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NpyTest extends FileScripts {
    static byte[] file(int version, String descr, boolean fortran, String shape, byte[] data) {
        byte[] header = "{'descr': %s, 'fortran_order': %s, 'shape': %s, }\n"
                .formatted(descr, fortran ? "True" : "False", shape)
                .getBytes(StandardCharsets.UTF_8);
        ByteBuffer file = ByteBuffer.allocate((version == 1 ? 10 : 12) + header.length + data.length);
        file.order(ByteOrder.LITTLE_ENDIAN).put("\u0093NUMPY".getBytes(StandardCharsets.ISO_8859_1));
        file.putShort((short) version).putShort((short) header.length);
        return file.position(version == 1 ? 10 : 12).put(header).put(data).array();
    }

    private String refused(String descr, String shape) throws IOException {
        write("a.npy", file(1, descr, false, shape, new byte[8]));
        return error("io", "load(\"a.npy\")");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void bigEndianFortranOrderIsConverted(int version) throws IOException {
        write("a.npy", file(version, "'>i2'", true, "(2L, 3L)", HexFormat.of().parseHex("00010002010000040005fffe")));
        assertThat(text("load(\"a.npy\").to_list()")).isEqualTo("[[1, 256, 5], [2, 4, -2]]");
        assertThat(text("load(\"a.npy\", dtype: f64)[1].to_list()")).isEqualTo("[2.0, 4.0, -2.0]");
        assertThat(error("type", "load(\"a.npy\", dtype: f32x2)")).contains("a scalar");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bool", "i8", "u16", "i32", "u64", "f16", "f32", "f64", "f32x2", "f64x2", "f32x3", "u8x16"})
    void everyDtypeAndShapeComesBack(String dtype) {
        run("""
                let t = %s
                let b = buffer([[t(1), t(0), t(7)], [t(3), t(4), t(0)]], dtype: t)
                for view in [b, b.T, b[:0], b[1, :1].reshape([])] {
                  save("a.npy", view)
                  let again = load("a.npy")
                  assert(again.dtype == t and again.shape == view.shape and again.to_list() == view.to_list())
                }
                """.formatted(dtype));
    }

    @Test
    void structsHaveTheirPadding() throws IOException {
        run("""
                struct Ray { id: u8, origin: f32x3, t: bf16 }
                let rays = buffer([Ray(1, f32x3(2, 3, 4), 0.5)], dtype: Ray)
                save("a.npy", rays)
                assert(load("a.npy", dtype: Ray).to_list() == rays.to_list())
                assert(load("a.npy")[0].t == 0.5)
                """);
        assertThat(Files.readString(folder.resolve("a.npy"), StandardCharsets.ISO_8859_1))
                .contains("[('id', '|u1'), ('', '|V15'), ('origin', '<f4', (3,)), ('', '|V4'), ('t', '<f4'),")
                .hasSize(192 + 48);
        write("a.npy", file(3, "[('é', '|u1'), ('n', '>u2')]", false, "(1,)", new byte[] {1, 2, 3}));
        assertThat(text("load(\"a.npy\")[0].n")).isEqualTo("515");
    }

    @Test
    void aFileOfSeveralPiecesComesBack() {
        run("save(\"a.npy\", arange(5000000))");
        assertThat(text("load(\"a.npy\")[::2499999].to_list()")).isEqualTo("[0, 2499999, 4999998]");
        assertThat(text("load(\"a.npy\", dtype: i64)[::2499999].to_list()")).isEqualTo("[0, 2499999, 4999998]");
    }

    @Test
    void badFilesAreRefusedBeforeAnyAllocation() throws IOException {
        assertThat(refused("'|O'", "(1,)")).contains("pickled");
        assertThat(refused("'<U1'", "(1,)")).contains("<U1");
        assertThat(refused("'<f4'", "(3,)")).contains("cut short");
        assertThat(refused("'<f4'", "(1000000000000,)")).contains("cut short");
        assertThat(refused("'<f4'", "(4294967296, 4294967296)")).contains("no file holds");
        assertThat(refused("'<f4'", "(-1,)")).contains("damaged");
        assertThat(refused("[".repeat(50_000), "()")).contains("damaged");
        assertThat(text("context().stats.allocations")).isEqualTo("0");
        byte[] whole = file(2, "[('a', '<f4')]", false, "(2,)", new byte[8]);
        for (int length = 0; length < whole.length; length++) {
            write("a.npy", Arrays.copyOf(whole, length));
            assertThat(error("io", "load(\"a.npy\")")).contains("a.npy");
        }
    }
}
