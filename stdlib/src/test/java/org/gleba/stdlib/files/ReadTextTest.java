package org.gleba.stdlib.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import org.junit.jupiter.api.Test;

class ReadTextTest extends FileScripts {
    @Test
    void textLosesOnlyItsBom() throws IOException {
        write("a.txt", "\uFEFFgrün\r\n\n");
        write("latin.txt", new byte[] {'a', (byte) 0xfc, 'b'});
        write("empty.txt", "");
        assertThat(text("read_text(\"a.txt\")")).isEqualTo("grün\r\n\n");
        assertThat(text("read_text(\"latin.txt\")")).isEqualTo("a\uFFFDb");
        assertThat(text("read_text(\"empty.txt\")")).isEmpty();
    }

    @Test
    void whatCannotBeReadIsNamed() throws IOException {
        try (RandomAccessFile sparse =
                new RandomAccessFile(folder.resolve("huge.txt").toFile(), "rw")) {
            sparse.setLength((1L << 29) + 1);
        }
        assertThat(error("memory", "read_text(\"huge.txt\")")).contains("too large");
        assertThat(error("io", "read_text(\"none.txt\")")).contains("none.txt", "no such file");
        assertThat(error("io", "read_text(\".\")")).contains("folder");
    }
}
