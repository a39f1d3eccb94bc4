package org.gleba.stdlib.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AllFormatsTest extends FileScripts {
    @ParameterizedTest
    @ValueSource(strings = {"a.png", "a.npy", "a.csv", "a.tsv", "a.wav"})
    void aFailedSaveLeavesTheOldFile(String name) throws IOException {
        write(name, "old");
        String save = "save(\"" + name + "\", b)";
        run("kernel overrun(b: f32[,]) { b[5, 5] = 1 }\nlet b = zeros([1, 1])");
        assertThat(error("index", "[overrun(b, threads: 1), " + save + "]")).contains("5");
        assertThat(error("closed", "[b.close(), " + save + "]")).contains("closed");
        assertThat(folder.toFile().list()).containsExactly(name);
        assertThat(folder.resolve(name)).hasContent("old");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "load('a.png', column: 0)",
                "load('a.npy', gray: false)",
                "load('a.csv', gray: true)",
                "load('a.wav', decimal: '.')",
                "save('a.png', b, dtype: u8)",
                "save('a.npy', b, header: ['a'])",
                "save('a.csv', b, rate: 8000)",
                "save('a.wav', b, header: ['a'])"
            })
    void anotherFormatsOptionIsAnError(String call) {
        run("let b = zeros([1, 1])\nfor kind in [\"png\", \"npy\", \"csv\", \"wav\"] { save(\"a.\" + kind, b) }");
        assertThat(error("type", call.replace('\'', '"'))).contains("does not apply");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.png", "a.npy", "a.csv", "a.wav"})
    void whatIsSavedAndLoadedIsReleasedAtOnce(String name) {
        run("save(NAME, zeros([2, 2]))\nload(NAME).shape".replace("NAME", '"' + name + '"'));
        assertThat(text("context().memory.used")).isEqualTo("0");
    }

    @Test
    void progressShowsOnlyAfterAWhileAndIsWiped() throws InterruptedException {
        ByteArrayOutputStream terminal = new ByteArrayOutputStream();
        Progress.start(terminal, Progress.loading("a.csv", () -> 0.5), Duration.ofHours(1))
                .close();
        assertThat(terminal.size()).isZero();
        CountDownLatch asked = new CountDownLatch(1);
        DoubleSupplier half = () -> {
            asked.countDown();
            return 0.5;
        };
        try (Progress _ = Progress.start(terminal, Progress.loading("a.csv", half), Duration.ofMillis(1))) {
            assertThat(asked.await(1, TimeUnit.MINUTES)).isTrue();
        }
        assertThat(terminal.toString(StandardCharsets.UTF_8))
                .startsWith("\rloading \"a.csv\" 50%")
                .endsWith("\r\033[K");
    }
}
